#nullable enable
using static NpcType.Native;

namespace NpcType
{
    /// <summary>An event that is delivered to an NPC.</summary>
    public struct Perception
    {
        /// <param name="eventName">As <c>react event</c> spells it: <c>talk</c>, <c>ownercmd:follow</c>, or one of the game's own.</param>
        /// <param name="source">Whom it comes from: the attacker, the speaker, or the target of an owner's order.</param>
        /// <param name="amount">What expressions read as <c>amount</c>.</param>
        public Perception(string eventName, ulong? source = null, float amount = 0) : this()
        {
            Event = eventName;
            Source = source;
            Amount = amount;
        }

        public string Event { get; set; }
        public ulong? Source { get; set; }
        public float Amount { get; set; }

        /// <summary>What <c>react type</c> tests.</summary>
        public string? Kind { get; set; }

        /// <summary>The event's position, if it differs from the source's.</summary>
        public Vec3? Position { get; set; }

        /// <summary>Someone has begun to attack the NPC.</summary>
        public static Perception Attack(ulong attacker) => new Perception("attack", attacker);

        /// <summary>A hit.</summary>
        public static Perception Damage(ulong attacker, float amount) => new Perception("damage", attacker, amount);

        internal readonly unsafe npctype_perception ToNative(byte* eventName, byte* kind) => new npctype_perception
        {
            size = (uint)sizeof(npctype_perception),
            @event = eventName,
            kind = kind,
            source = Source ?? NoEntity,
            amount = Amount,
            position = Position ?? default,
            has_position = Position.HasValue,
        };
    }

    public sealed unsafe partial class Interpreter
    {
        /// <summary>Gives a perception to every NPC.</summary>
        public void Broadcast(in Perception perception)
        {
            using var call = Begin();
            npctype_perception raw = perception.ToNative(call.CopyString(perception.Event), call.CopyString(perception.Kind));
            Check(npctype_broadcast(call.Npcs, &raw));
        }

        /// <summary>Gives a perception to the members of a group.</summary>
        public void Broadcast(string group, in Perception perception)
        {
            using var call = Begin();
            npctype_perception raw = perception.ToNative(call.CopyString(perception.Event), call.CopyString(perception.Kind));
            Check(npctype_broadcast_to_group(call.Npcs, call.CopyString(group), &raw));
        }

        /// <summary>Gives a perception to every NPC near a point.</summary>
        public void Broadcast(Vec3 centre, float radius, in Perception perception)
        {
            using var call = Begin();
            npctype_perception raw = perception.ToNative(call.CopyString(perception.Event), call.CopyString(perception.Kind));
            Check(npctype_broadcast_within(call.Npcs, centre, radius, &raw));
        }

        /// <summary>Sends <c>spell:self</c> to the target, and the other spell events to those within 30 m of it.</summary>
        public void SpellCast(ulong caster, ulong target, string category, float severity)
        {
            using var call = Begin();
            Check(npctype_spell_cast(call.Npcs, caster, target, call.CopyString(category), severity));
        }

        /// <summary>Makes a noise, which carries as far as a listener's range times its loudness.</summary>
        public void Noise(Vec3 position, float loudness, string? kind = null, ulong? source = null)
        {
            using var call = Begin();
            Check(npctype_noise(call.Npcs, position, loudness, call.CopyString(kind), source ?? NoEntity));
        }

        /// <summary>
        /// Starts or replaces the lasting sound of an entity. It fades between the two distances, by default from 1 m to
        /// 20 m. The multiplier makes it matter more, or less, than its volume says.
        /// </summary>
        public void SetSound(ulong entity, float volume, string? kind = null, float fullWithin = 0, float silentBeyond = 0, float multiplier = 1)
        {
            using var call = Begin();
            npctype_sound sound;
            npctype_init_sound(&sound, (uint)sizeof(npctype_sound));
            sound.volume = volume;
            sound.full_within = fullWithin;
            sound.silent_beyond = silentBeyond;
            sound.multiplier = multiplier;
            sound.kind = call.CopyString(kind);
            Check(npctype_set_sound(call.Npcs, entity, &sound));
        }

        /// <summary>Stops the lasting sound of an entity.</summary>
        public void StopSound(ulong entity)
        {
            using var call = Begin();
            Check(npctype_stop_sound(call.Npcs, entity));
        }
    }
}
