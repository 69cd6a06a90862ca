#nullable enable
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static NpcType.Native;

namespace NpcType
{
    /// <summary>Optional settings of a new NPC.</summary>
    public sealed class Spawn
    {
        public Vec3 Position { get; set; }
        public float Heading { get; set; }

        /// <summary>The body's height, or 0 if unknown.</summary>
        public float Height { get; set; }

        /// <summary>From its feet to its eyes; by default nine tenths of its height.</summary>
        public float EyeLevel { get; set; }

        /// <summary>Its <c>$name</c>; by default the entity's id.</summary>
        public string? Name { get; set; }

        /// <summary>Its pack, herd or tribe.</summary>
        public string? Group { get; set; }

        /// <summary>The region that bounds its movement.</summary>
        public string? Region { get; set; }

        /// <summary>Its <c>$race</c>; by default the type's name.</summary>
        public string? Race { get; set; }
        public ulong? Owner { get; set; }
        public ulong? Leader { get; set; }

        /// <summary>Tags in addition to those of its type.</summary>
        public List<string> Tags { get; } = new List<string>();

        /// <summary>Number variables to override.</summary>
        public Dictionary<string, double> Vars { get; } = new Dictionary<string, double>();

        /// <summary>Text variables to override, and buffers to fill.</summary>
        public Dictionary<string, string> Texts { get; } = new Dictionary<string, string>();
    }

    /// <summary>An entity that is not an NPC.</summary>
    public sealed class Body
    {
        /// <param name="role">What it is.</param>
        /// <param name="kind">The type of the perceptions that it causes. All but players and characters need one.</param>
        public Body(Role role, string? kind = null)
        {
            Role = role;
            Kind = kind;
        }

        public Role Role { get; }
        public string? Kind { get; }
        public Vec3 Position { get; set; }
        public float Heading { get; set; }

        /// <summary>The body's height, or 0 if unknown.</summary>
        public float Height { get; set; }

        /// <summary>From its feet to its eyes; by default nine tenths of its height.</summary>
        public float EyeLevel { get; set; }

        /// <summary>A location's extent.</summary>
        public float Radius { get; set; }
        public string? Name { get; set; }
        public string? Group { get; set; }
        public List<string> Tags { get; } = new List<string>();

        /// <summary>Replaces its role's footsteps: from each speed up, a step is a noise of that loudness and kind.</summary>
        public IReadOnlyList<(float Speed, float Loudness, string Kind)>? Gait { get; set; }
    }

    /// <summary>An entity's position and heading.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Placement
    {
        // The layout must match npctype_pose.
        public ulong Entity;
        public Vec3 Position;
        public float Heading;

        public Placement(ulong entity, Vec3 position, float heading)
        {
            Entity = entity;
            Position = position;
            Heading = heading;
        }
    }

    public sealed unsafe partial class Interpreter
    {
        /// <summary>Adds an NPC, which first wakes in the next tick. <paramref name="entity"/> is the game's own id for it.</summary>
        public Npc Spawn(string typeName, ulong entity, Spawn? spawn = null)
        {
            using var call = Begin();
            spawn ??= new Spawn();
            npctype_spawn_def def;
            npctype_init_spawn_def(&def, (uint)sizeof(npctype_spawn_def));
            def.entity = entity;
            def.position = spawn.Position;
            def.heading = spawn.Heading;
            def.owner = spawn.Owner ?? NoEntity;
            def.leader = spawn.Leader ?? NoEntity;
            def.height = spawn.Height;
            def.eye_level = spawn.EyeLevel;
            def.type_name = call.CopyString(typeName);
            def.name = call.CopyString(spawn.Name);
            def.group = call.CopyString(spawn.Group);
            def.region = call.CopyString(spawn.Region);
            def.race = call.CopyString(spawn.Race);
            def.tags = call.CopyStrings(spawn.Tags);
            def.tag_count = (nuint)spawn.Tags.Count;
            def.vars = call.Allocate<npctype_var>(spawn.Vars.Count + spawn.Texts.Count);
            foreach (var (name, number) in spawn.Vars) def.vars[def.var_count++] = new npctype_var { name = call.CopyString(name), number = number };
            foreach (var (name, text) in spawn.Texts) def.vars[def.var_count++] = new npctype_var { name = call.CopyString(name), text = call.CopyString(text ?? "") };
            ulong npc;
            Check(npctype_spawn(call.Npcs, &def, &npc));
            return new Npc(this, npc);
        }

        /// <summary>Adds an entity that is not an NPC, such as a player, an item or a location.</summary>
        public void Add(ulong entity, Body body)
        {
            using var call = Begin();
            npctype_body_def def;
            npctype_init_body_def(&def, (uint)sizeof(npctype_body_def));
            def.role = body.Role;
            def.entity = entity;
            def.position = body.Position;
            def.heading = body.Heading;
            def.radius = body.Radius;
            def.height = body.Height;
            def.eye_level = body.EyeLevel;
            def.kind = call.CopyString(body.Kind);
            def.name = call.CopyString(body.Name);
            def.group = call.CopyString(body.Group);
            def.tags = call.CopyStrings(body.Tags);
            def.tag_count = (nuint)body.Tags.Count;
            if (body.Gait != null)
            {
                def.has_gait = true;
                def.gait = call.Allocate<npctype_gait_band>(body.Gait.Count);
                foreach (var (speed, loudness, kind) in body.Gait)
                {
                    def.gait[def.gait_count++] = new npctype_gait_band { speed = speed, loudness = loudness, kind = call.CopyString(kind) };
                }
            }
            Check(npctype_add(call.Npcs, &def));
        }

        /// <summary>Takes any entity out of the world. No cancel is sent for a removed NPC's command.</summary>
        public void Remove(ulong entity)
        {
            using var call = Begin();
            Check(npctype_remove(call.Npcs, entity));
        }

        /// <summary>Reserves capacity for <paramref name="entities"/> more entities.</summary>
        public void Reserve(int entities)
        {
            using var call = Begin();
            Check(npctype_reserve(call.Npcs, unchecked((uint)entities)));
        }

        /// <summary>Whether an entity has been added or spawned, and not removed.</summary>
        public bool Contains(ulong entity)
        {
            using var call = Begin();
            bool exists;
            Check(npctype_contains(call.Npcs, entity, &exists));
            return exists;
        }

        /// <summary>The NPC whose body this is.</summary>
        public Npc? FindNpc(ulong entity)
        {
            using var call = Begin();
            ulong npc;
            Check(npctype_find_npc(call.Npcs, entity, &npc));
            return npc == 0 ? null : new Npc(this, npc);
        }

        /// <summary>Sets an entity's position and heading.</summary>
        public void Place(ulong entity, Vec3 position, float heading)
        {
            using var call = Begin();
            Check(npctype_place(call.Npcs, entity, position, heading));
        }

        /// <summary>Sets many positions and headings in one native call. If one placement is invalid, none is applied.</summary>
        public void Place(System.ReadOnlySpan<Placement> placements)
        {
            using var call = Begin();
            fixed (Placement* first = &MemoryMarshal.GetReference(placements)) Check(npctype_place_many(call.Npcs, (npctype_pose*)first, (nuint)placements.Length));
        }

        /// <summary>Sets an entity's position and heading without generating footsteps.</summary>
        public void Teleport(ulong entity, Vec3 position, float heading)
        {
            using var call = Begin();
            Check(npctype_teleport(call.Npcs, entity, position, heading));
        }

        /// <summary>Where a player's eyes point, for <c>watched</c>.</summary>
        public void SetGaze(ulong entity, float heading)
        {
            using var call = Begin();
            Check(npctype_set_gaze(call.Npcs, entity, heading));
        }

        /// <summary>A player's eyes point along its heading again.</summary>
        public void ClearGaze(ulong entity)
        {
            using var call = Begin();
            Check(npctype_clear_gaze(call.Npcs, entity));
        }

        /// <summary>How far a player's eyes point up. Unity's <c>eulerAngles.x</c> counts downward.</summary>
        public void SetGazePitch(ulong entity, float pitch)
        {
            using var call = Begin();
            Check(npctype_set_gaze_pitch(call.Npcs, entity, pitch));
        }

        /// <summary>Sets a body's height and eye level, both measured from its feet.</summary>
        public void SetHeight(ulong entity, float height, float eyeLevel)
        {
            using var call = Begin();
            Check(npctype_set_height(call.Npcs, entity, height, eyeLevel));
        }

        /// <summary>Turns a state of an entity on or off.</summary>
        public void SetStatus(ulong entity, Status status, bool on)
        {
            using var call = Begin();
            Check(npctype_set_status(call.Npcs, entity, status, on));
        }

        /// <summary>What a character that the game runs is doing, for its followers' <c>leader_behavior</c>.</summary>
        public void SetActivity(ulong entity, string? behavior)
        {
            using var call = Begin();
            Check(npctype_set_activity(call.Npcs, entity, call.CopyString(behavior)));
        }

        /// <summary>Moves any entity to another group, or to none, as when a player joins a party.</summary>
        public void SetGroup(ulong entity, string? group)
        {
            using var call = Begin();
            Check(npctype_set_entity_group(call.Npcs, entity, call.CopyString(group)));
        }

        /// <summary>Gives any entity a tag, or takes one away, even one of its type's.</summary>
        public void SetTag(ulong entity, string tag, bool on = true)
        {
            using var call = Begin();
            Check(npctype_set_tag(call.Npcs, entity, call.CopyString(tag), on));
        }

        /// <summary>An entity's tags: its type's, with the game's changes.</summary>
        public string[] Tags(ulong entity)
        {
            using var call = Begin();
            npctype_names tags;
            Check(npctype_get_tags(call.Npcs, entity, &tags));
            return Strings.InternAll(tags);
        }

        /// <summary>Marks a character as dead. Its body stays until it is removed.</summary>
        public void Died(ulong entity, ulong? killer = null)
        {
            using var call = Begin();
            Check(npctype_died(call.Npcs, entity, killer ?? NoEntity));
        }

        /// <summary>Marks a dead character as alive.</summary>
        public void Revived(ulong entity)
        {
            using var call = Begin();
            Check(npctype_revived(call.Npcs, entity));
        }
    }
}
