#nullable enable
using System;
using System.Collections.Generic;
using static NpcType.Native;

namespace NpcType
{
    /// <summary>A node of the graph that <c>wander</c> walks.</summary>
    public sealed class Waypoint
    {
        public Waypoint(string name, Vec3 position)
        {
            Name = name;
            Position = position;
        }

        public string Name { get; }
        public Vec3 Position { get; }

        /// <summary>NPCs that walk to it spread out within this distance.</summary>
        public float Radius { get; set; }
        public string? Group { get; set; }

        /// <summary>One-way links that are walked, as indices into the list of waypoints.</summary>
        public List<int> Links { get; } = new List<int>();

        /// <summary>One-way links that are jumped.</summary>
        public List<int> TeleportLinks { get; } = new List<int>();
        public List<WaypointFlag> Flags { get; } = new List<WaypointFlag>();

        /// <summary>Alternative names, each with a heading.</summary>
        public List<(string Name, float Heading)> Aliases { get; } = new List<(string, float)>();
    }

    public sealed unsafe partial class Interpreter
    {
        /// <summary>Replaces the waypoint graph. Like the rest of the level, it is not in a save, and outlasts a restore.</summary>
        public void SetWaypoints(IReadOnlyList<Waypoint> waypoints)
        {
            using var call = Begin();
            npctype_waypoint* nodes = call.Allocate<npctype_waypoint>(waypoints.Count);
            for (int i = 0; i < waypoints.Count; i++)
            {
                Waypoint waypoint = waypoints[i];
                var node = new npctype_waypoint
                {
                    name = call.CopyString(waypoint.Name),
                    position = waypoint.Position,
                    radius = waypoint.Radius,
                    group = call.CopyString(waypoint.Group),
                    links = call.Allocate<npctype_link>(waypoint.Links.Count + waypoint.TeleportLinks.Count),
                    flags = call.Copy<WaypointFlag>(waypoint.Flags.ToArray()),
                    flag_count = (nuint)waypoint.Flags.Count,
                    aliases = call.Allocate<npctype_alias>(waypoint.Aliases.Count),
                };
                foreach (int to in waypoint.Links) node.links[node.link_count++] = new npctype_link { to = unchecked((uint)to) };
                foreach (int to in waypoint.TeleportLinks) node.links[node.link_count++] = new npctype_link { to = unchecked((uint)to), teleport = true };
                foreach (var (name, heading) in waypoint.Aliases) node.aliases[node.alias_count++] = new npctype_alias { name = call.CopyString(name), heading = heading };
                nodes[i] = node;
            }
            Check(npctype_set_waypoints(call.Npcs, nodes, (nuint)waypoints.Count));
        }

        /// <summary>Sets the points of a path that <c>movepath</c> names, or with none removes it.</summary>
        public void SetPath(string name, ReadOnlySpan<Vec3> points)
        {
            using var call = Begin();
            Check(npctype_set_path(call.Npcs, call.CopyString(name), call.Copy(points), (nuint)points.Length));
        }
    }
}
