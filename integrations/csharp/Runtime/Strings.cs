#nullable enable
using System;
using System.Text;

namespace NpcType
{
    /// <summary>Converts null-terminated UTF-8 to strings.</summary>
    internal static unsafe class Strings
    {
        private const int SlotCount = 1 << 13;

        // Callbacks run on several threads, so each has its own table.
        [ThreadStatic] private static (byte[]? Bytes, string Text)[]? cache;
        [ThreadStatic] private static int cachedCount;

        public static string? Copy(byte* text) => text == null ? null : Encoding.UTF8.GetString(ToSpan(text));

        /// <summary>Returns a cached string for the same bytes, so that a steady-state frame allocates nothing.</summary>
        public static string? Intern(byte* text)
        {
            if (text == null) return null;
            Span<byte> bytes = ToSpan(text);
            uint hash = 2166136261;
            foreach (byte part in bytes) hash = unchecked((hash ^ part) * 16777619);

            // Speech is built from variables, so the number of strings is unbounded: reset the cache when half full.
            if (cache == null || cachedCount > SlotCount / 2)
            {
                cache = new (byte[]?, string)[SlotCount];
                cachedCount = 0;
            }
            var table = cache;
            for (uint slot = hash % SlotCount; ; slot = (slot + 1) % SlotCount)
            {
                ref var entry = ref table[slot];
                if (entry.Bytes == null)
                {
                    entry = (bytes.ToArray(), Encoding.UTF8.GetString(bytes));
                    cachedCount++;
                }
                if (bytes.SequenceEqual(entry.Bytes)) return entry.Text;
            }
        }

        public static string[] InternAll(npctype_names names)
        {
            var strings = new string[(int)names.count];
            for (int i = 0; i < strings.Length; i++) strings[i] = Intern(names.items[i])!;
            return strings;
        }

        // Debian's Mono cannot index a ReadOnlySpan from code that was built against .NET Standard.
        private static Span<byte> ToSpan(byte* text)
        {
            int length = 0;
            while (text[length] != 0) length++;
            return new Span<byte>(text, length);
        }
    }
}
