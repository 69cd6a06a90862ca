#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static NpcType.Native;

namespace NpcType
{
    public sealed unsafe partial class Interpreter
    {
        /// <summary>Serializes all state except the library and the level. The save opens on every platform and in every later release.</summary>
        public byte[] Save()
        {
            using var call = Begin();
            byte* bytes;
            nuint count;
            Check(npctype_save(call.Npcs, &bytes, &count));
            return new ReadOnlySpan<byte>(bytes, checked((int)count)).ToArray();
        }

        /// <summary>Replaces the state with a save's. No command is sent again: see <see cref="PendingCommands"/>.</summary>
        /// <param name="save">What <see cref="Save"/> gave.</param>
        /// <param name="newIds">The id that each saved entity has now; one that is not listed is gone. With null, all keep theirs.</param>
        /// <returns>A sentence for each thing that did not carry over.</returns>
        public string[] Restore(ReadOnlySpan<byte> save, IReadOnlyDictionary<ulong, ulong>? newIds = null)
        {
            using var call = Begin();
            npctype_new_id[] ids = BuildIdTable(newIds);
            byte* report;
            fixed (byte* bytes = &MemoryMarshal.GetReference(save)) Check(npctype_restore(call.Npcs, bytes, (nuint)save.Length, call.Copy<npctype_new_id>(ids), (nuint)ids.Length, &report));
            return SplitLines(report);
        }

        /// <summary>Swaps in another library while NPCs run.</summary>
        /// <returns>A sentence for each thing that did not carry over.</returns>
        public string[] Reload(Library library)
        {
            using var call = Begin();
            using var other = new Call(library.Handle);
            byte* report;
            Check(npctype_reload(call.Npcs, other.Library, &report));
            return SplitLines(report);
        }

        /// <summary>Serializes NPCs and their groups' shared state for <see cref="Import"/>. The NPCs stay here until they are removed.</summary>
        public byte[] Export(params Npc[] party)
        {
            using var call = Begin();
            ulong* ids = call.Allocate<ulong>(party.Length);
            for (int i = 0; i < party.Length; i++)
            {
                ids[i] = party[i] == Npc(party[i].Id) ? party[i].Id : throw new NpcTypeException(ErrorCode.NoSuchNpc, "the NPC is not of this interpreter");
            }
            byte* bytes;
            nuint count;
            Check(npctype_export(call.Npcs, ids, (nuint)party.Length, &bytes, &count));
            return new ReadOnlySpan<byte>(bytes, checked((int)count)).ToArray();
        }

        /// <summary>Adds exported NPCs. An entity that they know of and that has not been added here counts as gone.</summary>
        /// <param name="export">What <see cref="Export"/> gave.</param>
        /// <param name="offset">Where their old world's origin lies in this one.</param>
        /// <param name="newIds">As for <see cref="Restore"/>.</param>
        /// <returns>The NPCs in the order of the export, and a sentence for each thing that was dropped.</returns>
        public (Npc[] Npcs, string[] Report) Import(ReadOnlySpan<byte> export, Vec3 offset = default, IReadOnlyDictionary<ulong, ulong>? newIds = null)
        {
            using var call = Begin();
            npctype_new_id[] ids = BuildIdTable(newIds);
            npctype_arrival* arrival;
            Check(npctype_import(call.Npcs, call.Copy(export), (nuint)export.Length, offset, call.Copy<npctype_new_id>(ids), (nuint)ids.Length, &arrival));
            return (WrapNpcs(arrival->npcs, arrival->npc_count), SplitLines(arrival->report));
        }

        /// <summary>A hash of the state, for peers in lockstep to compare. It is the same on every platform.</summary>
        public ulong Checksum()
        {
            using var call = Begin();
            ulong checksum;
            Check(npctype_get_checksum(call.Npcs, &checksum));
            return checksum;
        }

        /// <summary>Returns an independent copy that behaves identically.</summary>
        public Interpreter Clone()
        {
            using var call = Begin();
            npctype_interpreter* copy;
            Check(npctype_clone(call.Npcs, &copy));
            return new Interpreter(copy);
        }

        /// <summary>Takes the state and the library of another interpreter, as a rollback does.</summary>
        public void CopyFrom(Interpreter source)
        {
            using var call = Begin();
            using var other = source.Begin();
            Check(npctype_copy_from(call.Npcs, other.Npcs));
        }

        private static npctype_new_id[] BuildIdTable(IReadOnlyDictionary<ulong, ulong>? newIds)
        {
            if (newIds == null) return Array.Empty<npctype_new_id>();
            // An empty table would keep every id, so this one always has a row.
            var rows = new List<npctype_new_id> { new npctype_new_id { saved = NoEntity, now = NoEntity } };
            foreach (var (saved, now) in newIds) rows.Add(new npctype_new_id { saved = saved, now = now });
            return rows.ToArray();
        }

        private static string[] SplitLines(byte* report) => Strings.Copy(report)!.Split('\n', StringSplitOptions.RemoveEmptyEntries);
    }
}
