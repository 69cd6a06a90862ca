#nullable enable
using static NpcType.Native;

namespace NpcType
{
    /// <summary>The shared state of a group or of the director.</summary>
    public readonly unsafe struct Group
    {
        private readonly Interpreter npcs;

        internal Group(Interpreter npcs, string? name)
        {
            this.npcs = npcs;
            Name = name;
        }

        /// <summary>Null for the director.</summary>
        public string? Name { get; }

        public ulong? Leader => ToOptionalEntity(GetInfo().leader);

        public (Vec3 Centre, float Radius)? Home => GetInfo() is { has_home: true } info ? (info.home, info.home_radius) : null;

        /// <summary>The members in the order of joining, including dead members and buildings.</summary>
        public ulong[] Members()
        {
            using var call = npcs.Begin();
            ulong* members;
            nuint count;
            Check(npctype_group_get_members(call.Npcs, call.CopyString(Name), &members, &count));
            return new System.Span<ulong>(members, (int)count).ToArray();
        }

        /// <summary>A shared variable.</summary>
        public double Var(string name)
        {
            using var call = npcs.Begin();
            double value;
            Check(npctype_group_get_var(call.Npcs, call.CopyString(Name), call.CopyString(name), &value));
            return value;
        }

        /// <summary>A shared meter.</summary>
        public double Meter(string name)
        {
            using var call = npcs.Begin();
            double value;
            Check(npctype_group_get_meter(call.Npcs, call.CopyString(Name), call.CopyString(name), &value));
            return value;
        }

        /// <summary>Sets a shared variable that the type of a spawned member declares.</summary>
        public void SetVar(string name, double value)
        {
            using var call = npcs.Begin();
            Check(npctype_group_set_var(call.Npcs, call.CopyString(Name), call.CopyString(name), value));
        }

        /// <summary>Sets a shared meter that the type of a spawned member declares.</summary>
        public void SetMeter(string name, double value)
        {
            using var call = npcs.Begin();
            Check(npctype_group_set_meter(call.Npcs, call.CopyString(Name), call.CopyString(name), value));
        }

        /// <summary>Adds to a shared meter, as <c>feed</c> does.</summary>
        public void Feed(string meter, double amount)
        {
            using var call = npcs.Begin();
            Check(npctype_group_feed(call.Npcs, call.CopyString(Name), call.CopyString(meter), amount));
        }

        public void SetHome(Vec3 centre, float radius)
        {
            using var call = npcs.Begin();
            Check(npctype_group_set_home(call.Npcs, call.CopyString(Name), centre, radius));
        }

        /// <summary>Adds a shared memory, for <c>tribe:memory:NAME</c>. The latest 256 are kept.</summary>
        public void AddMemory(string name, Vec3 centre, float radius)
        {
            using var call = npcs.Begin();
            Check(npctype_group_add_memory(call.Npcs, call.CopyString(Name), call.CopyString(name), centre, radius));
        }

        /// <summary>Fills <c>$TBUFFER[name]</c>.</summary>
        public void SetBuffer(string name, string text)
        {
            using var call = npcs.Begin();
            Check(npctype_group_set_buffer(call.Npcs, call.CopyString(Name), call.CopyString(name), call.CopyString(text)));
        }

        /// <summary>Says what <c>tribe:wealth</c> and <c>tribe:resource</c> mean, and in what type of area it is found.</summary>
        public void SetNeededResource(string resource, string area)
        {
            using var call = npcs.Begin();
            Check(npctype_group_set_needed_resource(call.Npcs, call.CopyString(Name), call.CopyString(resource), call.CopyString(area)));
        }

        /// <summary>Adds <paramref name="heat"/> to an interest map's points: all of it at the center, falling to 0 at <paramref name="radius"/>.</summary>
        public void Bump(string map, Vec3 centre, float radius, float heat)
        {
            using var call = npcs.Begin();
            Check(npctype_group_bump(call.Npcs, call.CopyString(Name), call.CopyString(map), centre, radius, heat));
        }

        private npctype_group_info GetInfo()
        {
            using var call = npcs.Begin();
            npctype_group_info* info;
            Check(npctype_group_get_info(call.Npcs, call.CopyString(Name), &info));
            return *info;
        }
    }
}
