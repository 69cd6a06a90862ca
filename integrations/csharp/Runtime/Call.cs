#nullable enable
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace NpcType
{
    /// <summary>Thrown by a call that failed. The call has changed no state.</summary>
    public class NpcTypeException : Exception
    {
        internal NpcTypeException(ErrorCode code, string message) : base(message) => Code = code;

        /// <summary>The kind of error.</summary>
        public ErrorCode Code { get; }
    }

    internal sealed unsafe class LibraryHandle : SafeHandle
    {
        public LibraryHandle(npctype_library* library) : base(IntPtr.Zero, true) => SetHandle((IntPtr)library);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.npctype_destroy_library((npctype_library*)handle);
            return true;
        }
    }

    internal sealed unsafe class InterpreterHandle : SafeHandle
    {
        public InterpreterHandle(npctype_interpreter* npcs) : base(IntPtr.Zero, true) => SetHandle((IntPtr)npcs);

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.npctype_destroy((npctype_interpreter*)handle) == ErrorCode.Ok;
    }

    /// <summary>For the duration of one native call, keeps its handle alive and owns the unmanaged copies of its arguments.</summary>
    internal unsafe ref struct Call
    {
        /// <summary>Each block begins with a pointer to the one before, padded to keep the rest aligned.</summary>
        private const int BlockHeaderSize = 16;

        private static readonly UTF8Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        private readonly SafeHandle? owner;
        private IntPtr lastBlock;

        public Call(SafeHandle handle)
        {
            bool added = false;
            handle.DangerousAddRef(ref added);
            owner = handle;
            lastBlock = IntPtr.Zero;
        }

        public readonly npctype_interpreter* Npcs => (npctype_interpreter*)owner!.DangerousGetHandle();

        public readonly npctype_library* Library => (npctype_library*)owner!.DangerousGetHandle();

        public T* Allocate<T>(int count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(checked(BlockHeaderSize + (count * sizeof(T))));
            *(IntPtr*)block = lastBlock;
            lastBlock = block;
            return (T*)(block + BlockHeaderSize);
        }

        public T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            T* copy = Allocate<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        public byte* CopyString(string? text)
        {
            if (text == null) return null;
            if (text.Contains('\0')) throw new ArgumentException("a string for npctype cannot hold a zero character");
            int capacity = StrictUtf8.GetMaxByteCount(text.Length);
            byte* bytes = Allocate<byte>(capacity + 1);
            bytes[StrictUtf8.GetBytes(text, new Span<byte>(bytes, capacity))] = 0;
            return bytes;
        }

        public byte** CopyStrings(System.Collections.Generic.IReadOnlyList<string> texts)
        {
            byte** pointers = (byte**)Allocate<IntPtr>(texts.Count);
            for (int i = 0; i < texts.Count; i++) pointers[i] = CopyString(texts[i]);
            return pointers;
        }

        public void Dispose()
        {
            while (lastBlock != IntPtr.Zero)
            {
                IntPtr block = lastBlock;
                lastBlock = *(IntPtr*)block;
                Marshal.FreeHGlobal(block);
            }
            owner?.DangerousRelease();
        }
    }

    internal static unsafe partial class Native
    {
        public const ulong NoEntity = ulong.MaxValue;

        public static ulong? ToOptionalEntity(ulong entity) => entity == NoEntity ? null : entity;

        public static void Check(ErrorCode code)
        {
            if (code != ErrorCode.Ok) throw new NpcTypeException(code, Strings.Copy(npctype_last_error())!);
        }
    }
}
