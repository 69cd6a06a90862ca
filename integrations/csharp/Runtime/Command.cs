#nullable enable
using System;

namespace NpcType
{
    /// <summary>Identifies a command that takes time. An NPC has at most one open ticket. Finish the most recent one.</summary>
    public readonly struct Ticket : IEquatable<Ticket>
    {
        internal readonly npctype_ticket Raw;

        internal Ticket(npctype_ticket raw) => Raw = raw;

        public static bool operator ==(Ticket a, Ticket b) => a.Equals(b);
        public static bool operator !=(Ticket a, Ticket b) => !a.Equals(b);

        /// <summary>A movement that comes again with a new goal has an equal ticket.</summary>
        public bool Equals(Ticket other) => Raw.npc == other.Raw.npc && Raw.number == other.Raw.number;
        public override bool Equals(object? obj) => obj is Ticket other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(Raw.npc, Raw.number);
    }

    /// <summary>A parameter of a declared operation. <see cref="Kind"/> says which member holds its value.</summary>
    public readonly struct Argument
    {
        internal unsafe Argument(in npctype_argument raw)
        {
            Name = Strings.Intern(raw.name)!;
            Kind = raw.kind;
            Text = Strings.Intern(raw.text);
            Number = raw.number;
            Flag = raw.flag;
            Position = raw.position;
            Entity = Native.ToOptionalEntity(raw.entity);
        }

        public string Name { get; }
        public ValueKind Kind { get; }
        public string? Text { get; }
        public double Number { get; }
        public bool Flag { get; }
        public Vec3 Position { get; }
        public ulong? Entity { get; }
    }

    /// <summary>Something for the game to do. <see cref="ActionKind"/> says which members each action uses.</summary>
    public readonly struct Command
    {
        // The pointers in `raw` are not dereferenced after the constructor.
        private readonly npctype_command raw;
        private readonly CommandBuffer buffer;
        private readonly int version, firstArgument, firstAvoided;

        internal unsafe Command(in npctype_command raw, CommandBuffer buffer, int firstArgument, int firstAvoided)
        {
            this.raw = raw;
            this.buffer = buffer;
            version = buffer.Version;
            this.firstArgument = firstArgument;
            this.firstAvoided = firstAvoided;
            Name = Strings.Intern(raw.name);
            Text = Strings.Intern(raw.text);
            Stance = Strings.Intern(raw.stance);
            AttackType = Strings.Intern(raw.attack_type);
        }

        public Npc Npc => new Npc(buffer.Owner, raw.npc);

        /// <summary>The NPC's body.</summary>
        public ulong Entity => raw.entity;

        /// <summary>Present when the action takes time.</summary>
        public Ticket? Ticket => raw.has_ticket ? new Ticket(raw.ticket) : null;

        /// <summary>Its instant within the tick, on the scale of <see cref="Interpreter.Time"/>.</summary>
        public double Time => raw.time;
        public ActionKind Action => raw.action;
        public Vec3 Point => raw.point;

        /// <summary>False for an animation that is aimed at nothing, and for a look ahead.</summary>
        public bool HasPoint => raw.has_point;
        public float Speed => raw.speed;
        public float Range => raw.range;
        public float Heading => raw.heading;
        public float TurnRate => raw.turn_rate;

        /// <summary>In seconds.</summary>
        public double? Duration => raw.has_duration ? raw.duration : null;
        public ulong? Target => Native.ToOptionalEntity(raw.target);

        /// <summary>An animation, an emote or an operation.</summary>
        public string? Name { get; }
        public string? Text { get; }
        public string? Stance { get; }
        public string? AttackType { get; }
        public float Reach => raw.reach;
        public float SpeedScale => raw.speed_scale;
        public SpeechStyle Style => raw.style;

        /// <summary>The path may go over walls.</summary>
        public bool Flying => raw.flying;

        /// <summary>The path goes through water.</summary>
        public bool Swimming => raw.swimming;

        /// <summary>The movement must not enter a safe area, though it may leave one.</summary>
        public bool AvoidSafeAreas => raw.avoid_safe_areas;

        /// <summary>Others hear the words too.</summary>
        public bool IsPublic => raw.is_public;
        public bool Visible => raw.visible;

        /// <summary>Labelled steps, such as locked doors, that the path must not use. Read it before the next tick.</summary>
        public ArraySegment<ulong> Avoid =>
            raw.avoid_count == 0 ? ArraySegment<ulong>.Empty : new ArraySegment<ulong>(ValidBuffer.Avoided, firstAvoided, (int)raw.avoid_count);

        /// <summary>The parameters of a declared operation, in declared order. Read them before the next tick.</summary>
        public ArraySegment<Argument> Arguments =>
            raw.argument_count == 0 ? ArraySegment<Argument>.Empty : new ArraySegment<Argument>(ValidBuffer.Arguments, firstArgument, (int)raw.argument_count);

        private CommandBuffer ValidBuffer =>
            buffer.Version == version ? buffer : throw new InvalidOperationException("a command's lists last only until the next tick");

        /// <summary>A parameter, unless it has neither a value nor a default.</summary>
        public Argument? Argument(string name)
        {
            foreach (Argument argument in Arguments)
            {
                if (argument.Name == name) return argument;
            }
            return null;
        }
    }

    /// <summary>Managed copies of native commands, in reused arrays.</summary>
    internal sealed unsafe class CommandBuffer
    {
        public readonly Interpreter Owner;
        public Argument[] Arguments = Array.Empty<Argument>();
        public ulong[] Avoided = Array.Empty<ulong>();
        public int Version;
        private Command[] commands = Array.Empty<Command>();
        private int count;

        public CommandBuffer(Interpreter owner) => Owner = owner;

        public ArraySegment<Command> Commands => new ArraySegment<Command>(commands, 0, count);

        public void Fill(npctype_command* items, nuint itemCount)
        {
            Version = unchecked(Version + 1);
            count = (int)itemCount;
            EnsureCapacity(ref commands, count);
            int arguments = 0, avoided = 0;
            for (int i = 0; i < count; i++)
            {
                npctype_command* raw = items + i;
                commands[i] = new Command(*raw, this, arguments, avoided);
                EnsureCapacity(ref Arguments, arguments + (int)raw->argument_count);
                EnsureCapacity(ref Avoided, avoided + (int)raw->avoid_count);
                for (nuint k = 0; k < raw->argument_count; k++) Arguments[arguments++] = new Argument(raw->arguments[k]);
                for (nuint k = 0; k < raw->avoid_count; k++) Avoided[avoided++] = raw->avoid[k];
            }
        }

        private static void EnsureCapacity<T>(ref T[] array, int length)
        {
            if (array.Length < length) Array.Resize(ref array, length * 2);
        }
    }
}
