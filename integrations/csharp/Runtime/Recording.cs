#nullable enable
using System;
using static NpcType.Native;

namespace NpcType
{
    public sealed unsafe partial class Interpreter
    {
        /// <summary>Records to a file, for <c>npctype why</c> and the replay. If <paramref name="only"/> is not empty, it limits the NPCs whose internal state is recorded.</summary>
        public void Record(string path, params ulong[] only) => Record(path ?? throw new ArgumentNullException(nameof(path)), 0, 0, only);

        /// <summary>Records to a ring buffer for <see cref="DumpRecording"/>: the last <paramref name="seconds"/>, up to <paramref name="maxBytes"/>.</summary>
        public void Record(double seconds, int maxBytes, params ulong[] only) => Record(null, seconds, checked((uint)maxBytes), only);

        /// <summary>Whether recordings that start from now on encode and write on a thread of their own, which about halves what they add to a tick.</summary>
        public bool RecordsInBackground { get; set; }

        /// <summary>Adds an NPC to those whose internal state is recorded.</summary>
        public void RecordInclude(ulong entity)
        {
            using var call = Begin();
            Check(npctype_record_include(call.Npcs, entity));
        }

        /// <summary>Gives an entity the name that the recording calls it by.</summary>
        public void RecordName(ulong entity, string name)
        {
            using var call = Begin();
            Check(npctype_record_name(call.Npcs, entity, call.CopyString(name)));
        }

        /// <summary>Adds a marker to the trace of <paramref name="entity"/>, or with null to every trace.</summary>
        public void RecordMark(string text, ulong? entity = null)
        {
            using var call = Begin();
            Check(npctype_record_mark(call.Npcs, entity ?? NoEntity, call.CopyString(text)));
        }

        /// <summary>Adds to the replay's map.</summary>
        public void RecordOutline(OutlineKind kind, ReadOnlySpan<Vec3> points, float height = 0, string? name = null)
        {
            using var call = Begin();
            Check(npctype_record_outline(call.Npcs, kind, call.Copy(points), (nuint)points.Length, height, call.CopyString(name)));
        }

        /// <summary>Begins a new level: from now on the replay draws none of the outlines so far.</summary>
        public void RecordClearOutlines()
        {
            using var call = Begin();
            Check(npctype_record_clear_outlines(call.Npcs));
        }

        /// <summary>Returns the ring buffer as a complete recording. Recording continues.</summary>
        public byte[] DumpRecording()
        {
            using var call = Begin();
            byte* bytes;
            nuint count;
            Check(npctype_dump_recording(call.Npcs, &bytes, &count));
            return new ReadOnlySpan<byte>(bytes, checked((int)count)).ToArray();
        }

        /// <summary>Ends the recording, and then throws if a write has failed.</summary>
        public void StopRecording()
        {
            using var call = Begin();
            Check(npctype_stop_recording(call.Npcs));
        }

        private void Record(string? path, double seconds, nuint maxBytes, ulong[] only)
        {
            using var call = Begin();
            npctype_recorder_def def;
            npctype_init_recorder_def(&def, (uint)sizeof(npctype_recorder_def));
            def.seconds = seconds;
            def.max_bytes = maxBytes;
            def.only_count = (nuint)only.Length;
            def.in_background = RecordsInBackground;
            def.path = call.CopyString(path);
            def.only = call.Copy<ulong>(only);
            Check(npctype_record(call.Npcs, &def));
        }
    }
}
