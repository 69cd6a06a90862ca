#nullable enable
using System;
using static NpcType.Native;

namespace NpcType
{
    /// <summary>
    /// A handle to an NPC. Getters return the state at the end of the last tick, and a change takes effect in the next tick.
    /// After the NPC is removed, every member throws.
    /// </summary>
    public readonly unsafe struct Npc : IEquatable<Npc>
    {
        private readonly Interpreter npcs;

        internal Npc(Interpreter npcs, ulong id)
        {
            this.npcs = npcs;
            Id = id;
        }

        /// <summary>The id stays valid across saves, and is never reused for another NPC.</summary>
        public ulong Id { get; }

        /// <summary>Its body.</summary>
        public ulong Entity { get { using var call = Begin(); return GetInfo(call)->entity; } }
        public Medium Medium { get { using var call = Begin(); return GetInfo(call)->medium; } }

        /// <summary>Setting it does what <c>change_brain</c> does: its id, its ties and its hate stay.</summary>
        public string TypeName
        {
            get { using var call = Begin(); return Strings.Intern(GetInfo(call)->type_name)!; }
            set { using var call = Begin(); Check(npctype_set_type(call.Npcs, Id, call.CopyString(value))); }
        }

        /// <summary>The running behavior.</summary>
        public string? Running { get { using var call = Begin(); return Strings.Intern(GetInfo(call)->running); } }
        public ulong? Target { get { using var call = Begin(); return Native.ToOptionalEntity(GetInfo(call)->target); } }

        /// <summary>The living leader that the game gave it, or else its group's, which may be itself.</summary>
        public ulong? Leader { get { using var call = Begin(); return Native.ToOptionalEntity(GetInfo(call)->leader); } }
        public bool IsAlive { get { using var call = Begin(); return GetInfo(call)->is_alive; } }

        /// <summary>Pausing stops the NPC's clock and cancels its command, which is sent again on resuming.</summary>
        public bool IsPaused
        {
            get { using var call = Begin(); return GetInfo(call)->is_paused; }
            set { using var call = Begin(); Check(npctype_set_paused(call.Npcs, Id, value)); }
        }

        /// <summary>A sleeping NPC is not updated until a perception wakes it. Its needs, meters and schedule then catch up.</summary>
        public bool IsAsleep
        {
            get { using var call = Begin(); return GetInfo(call)->is_asleep; }
            set { using var call = Begin(); Check(npctype_set_asleep(call.Npcs, Id, value)); }
        }

        /// <summary>The factor on the intervals of its decisions and sense checks, from 1 (the default) to 100.</summary>
        public int Detail
        {
            get { using var call = Begin(); return (int)GetInfo(call)->detail; }
            set { using var call = Begin(); Check(npctype_set_detail(call.Npcs, Id, unchecked((uint)value))); }
        }

        /// <summary>Setting an owner removes the NPC's new allies from its hate list.</summary>
        public ulong? Owner
        {
            get { using var call = Begin(); return Native.ToOptionalEntity(GetInfo(call)->owner); }
            set { using var call = Begin(); Check(npctype_set_owner(call.Npcs, Id, value ?? NoEntity)); }
        }

        /// <summary>The leader that it has been given. With none it follows its group's.</summary>
        public ulong? AssignedLeader
        {
            get { using var call = Begin(); return Native.ToOptionalEntity(GetInfo(call)->assigned_leader); }
            set { using var call = Begin(); Check(npctype_set_leader(call.Npcs, Id, value ?? NoEntity)); }
        }

        /// <summary>Its pack, herd or tribe.</summary>
        public string? Group
        {
            get { using var call = Begin(); return Strings.Intern(GetInfo(call)->group); }
            set { using var call = Begin(); Check(npctype_set_group(call.Npcs, Id, call.CopyString(value))); }
        }

        /// <summary>The region that bounds its movement.</summary>
        public string? Region
        {
            get { using var call = Begin(); return Strings.Intern(GetInfo(call)->region); }
            set { using var call = Begin(); Check(npctype_set_region(call.Npcs, Id, call.CopyString(value))); }
        }

        /// <summary>A guard's post, and the centre of a leash.</summary>
        public (Vec3 Position, float Heading) SpawnPoint
        {
            get { using var call = Begin(); return (GetInfo(call)->spawn_position, GetInfo(call)->spawn_heading); }
            set { using var call = Begin(); Check(npctype_set_spawn_point(call.Npcs, Id, value.Position, value.Heading)); }
        }

        public static bool operator ==(Npc a, Npc b) => a.Equals(b);
        public static bool operator !=(Npc a, Npc b) => !a.Equals(b);

        /// <summary>Queues a perception, which is delivered at the start of the next tick.</summary>
        public void Perceive(in Perception perception)
        {
            using var call = Begin();
            npctype_perception raw = perception.ToNative(call.CopyString(perception.Event), call.CopyString(perception.Kind));
            Check(npctype_perceive(call.Npcs, Id, &raw));
        }

        /// <summary>Describes why the running behavior was selected and the others were not.</summary>
        public string Explain(IWorld? world = null) => OwningInterpreter.Explain(Id, world);

        /// <summary>Every behavior with its need, in declared order.</summary>
        public (string Behavior, double Need)[] Needs()
        {
            using var call = Begin();
            npctype_need* items;
            nuint count;
            Check(npctype_get_needs(call.Npcs, Id, &items, &count));
            var entries = new (string, double)[count];
            for (int i = 0; i < entries.Length; i++) entries[i] = (Strings.Intern(items[i].behavior)!, items[i].need);
            return entries;
        }

        /// <summary>The hate list, oldest first.</summary>
        public (ulong Entity, double Hate)[] Hate()
        {
            using var call = Begin();
            npctype_enemy* items;
            nuint count;
            Check(npctype_get_hate(call.Npcs, Id, &items, &count));
            var entries = new (ulong, double)[count];
            for (int i = 0; i < entries.Length; i++) entries[i] = (items[i].entity, items[i].hate);
            return entries;
        }

        /// <summary>Every meter that its type declares, with the level that it last fired.</summary>
        public (string Name, double Value, string Level)[] Meters()
        {
            using var call = Begin();
            npctype_meter* items;
            nuint count;
            Check(npctype_get_meters(call.Npcs, Id, &items, &count));
            var entries = new (string, double, string)[count];
            for (int i = 0; i < entries.Length; i++) entries[i] = (Strings.Intern(items[i].name)!, items[i].value, Strings.Intern(items[i].level)!);
            return entries;
        }

        /// <summary>A number variable of any scope.</summary>
        public double Var(string name)
        {
            using var call = Begin();
            double value;
            Check(npctype_get_var(call.Npcs, Id, call.CopyString(name), &value));
            return value;
        }

        /// <summary>A text variable or a buffer.</summary>
        public string? Text(string name)
        {
            using var call = Begin();
            byte* text;
            Check(npctype_get_text(call.Npcs, Id, call.CopyString(name), &text));
            return Strings.Intern(text);
        }

        /// <summary>A stored place, unless it is empty: where the NPC believes it is, and where it would be by now.</summary>
        public (Vec3 Position, Vec3 Predicted, ulong? Entity)? KnownPlace(string name)
        {
            using var call = Begin();
            npctype_known_place* place;
            Check(npctype_get_known_place(call.Npcs, Id, call.CopyString(name), &place));
            return place == null ? null : (place->position, place->predicted, Native.ToOptionalEntity(place->entity));
        }

        /// <summary>Makes a behavior win, as <c>goto</c> does.</summary>
        public void Force(string behavior)
        {
            using var call = Begin();
            Check(npctype_force(call.Npcs, Id, call.CopyString(behavior)));
        }

        /// <summary>Sets a need, as a reaction with <c>absolute</c> does.</summary>
        public void SetNeed(string behavior, double need)
        {
            using var call = Begin();
            Check(npctype_set_need(call.Npcs, Id, call.CopyString(behavior), need));
        }

        /// <summary>Sets an entry of the hate list, or with null drops it.</summary>
        public void SetHate(ulong entity, double? hate)
        {
            using var call = Begin();
            Check(hate.HasValue ? npctype_set_hate(call.Npcs, Id, entity, hate.Value) : npctype_clear_hate(call.Npcs, Id, entity));
        }

        /// <summary>Sets a number variable, which then keeps its value through a reload.</summary>
        public void SetVar(string name, double value)
        {
            using var call = Begin();
            Check(npctype_set_var(call.Npcs, Id, call.CopyString(name), value));
        }

        /// <summary>Sets a meter of any scope.</summary>
        public void SetMeter(string name, double value)
        {
            using var call = Begin();
            Check(npctype_set_meter(call.Npcs, Id, call.CopyString(name), value));
        }

        /// <summary>Sets a text variable, or fills a buffer.</summary>
        public void SetText(string name, string text)
        {
            using var call = Begin();
            Check(npctype_set_text(call.Npcs, Id, call.CopyString(name), call.CopyString(text)));
        }

        /// <summary>Stores a place that the type declares, or <c>ownbuffer</c> or <c>building_spot</c>.</summary>
        public void SetKnownPlace(string name, Vec3 centre, float radius = 0)
        {
            using var call = Begin();
            Check(npctype_set_known_place(call.Npcs, Id, call.CopyString(name), centre, radius));
        }

        /// <summary>Sets <c>$member_type</c>.</summary>
        public void SetMemberType(string memberType)
        {
            using var call = Begin();
            Check(npctype_set_member_type(call.Npcs, Id, call.CopyString(memberType)));
        }

        public bool Equals(Npc other) => npcs == other.npcs && Id == other.Id;
        public override bool Equals(object? obj) => obj is Npc other && Equals(other);
        public override int GetHashCode() => Id.GetHashCode();

        private Interpreter OwningInterpreter => npcs ?? throw new NpcTypeException(ErrorCode.NoSuchNpc, "this Npc was never spawned");

        private Call Begin() => OwningInterpreter.Begin();

        private npctype_npc_info* GetInfo(in Call call)
        {
            npctype_npc_info* info;
            Check(npctype_get_npc(call.Npcs, Id, &info));
            return info;
        }
    }
}
