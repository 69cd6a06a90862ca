#nullable enable
using System;

namespace NpcType
{
    /// <summary>
    /// The game's geometry and data. Implement the interfaces below for what the game has; the rest defaults to an open,
    /// fully lit plane without a callback. Points are at foot level. A callback must not call the interpreter that invoked it.
    /// </summary>
    public interface IWorld { }

    public interface ILineOfSight : IWorld
    {
        /// <summary>Whether nothing blocks the view between two points.</summary>
        bool LineOfSight(Vec3 start, Vec3 finish, bool throughGlass);
    }

    public interface ISightlines : IWorld
    {
        /// <summary>In place of <see cref="ILineOfSight"/>, for a game that skips the bodies' colliders, caches, or answers later.</summary>
        Sighting Sight(Sightline line);
    }

    public interface IWalls : IWorld
    {
        /// <summary>How many walls a sound passes. Without this, 1 if <see cref="ILineOfSight"/> says no.</summary>
        int WallsBetween(Vec3 start, Vec3 finish);
    }

    public interface ILight : IWorld
    {
        /// <summary>The light at a point, from 0 to 1.</summary>
        float Light(Vec3 position);
    }

    public interface IVisibility : IWorld
    {
        /// <summary>How well an entity can be seen, from 0 to 1. Without this, the light where it is.</summary>
        float Visibility(ulong entity, Vec3 position);
    }

    public interface IGround : IWorld
    {
        /// <summary>Projects a generated goal onto the nearest ground, or into free air or water; null if none is near.</summary>
        Vec3? Ground(ulong entity, Vec3 position, Medium medium);
    }

    public interface IWalkable : IWorld
    {
        /// <summary>Whether an NPC that walks could stand there.</summary>
        bool Walkable(Vec3 position);
    }

    public interface IReachable : IWorld
    {
        /// <summary>Whether there is a path.</summary>
        bool Reachable(Route route);
    }

    public interface ISafeAreas : IWorld
    {
        /// <summary>Whether a point is in a safe area that is switched on.</summary>
        bool IsSafe(Vec3 position);
    }

    public interface IRegions : IWorld
    {
        /// <summary>Whether a point is in a region.</summary>
        bool InRegion(string region, Vec3 position);

        /// <summary>Turns two random numbers from 0 to 1 into a point in or near a region.</summary>
        Vec3? RegionPoint(string region, float u, float v);
    }

    public interface ISectors : IWorld
    {
        /// <summary>Where a point of <c>moveto sector</c> is in the world; null if there is no such sector.</summary>
        Vec3? SectorPoint(string sector, Vec3 position);
    }

    public interface IStats : IWorld
    {
        /// <summary>A number that the game keeps, such as <c>hp</c>, <c>max_hp</c> or <c>run_speed</c>.</summary>
        float? Stat(ulong entity, string name);
    }

    public interface IFactions : IWorld
    {
        /// <summary>How well an NPC's faction regards another entity; below 0 is hostile.</summary>
        float Standing(ulong npc, ulong other);
    }

    public interface ICharacters : IWorld
    {
        /// <summary>The entity of a character id, for <c>entity:pid:</c>.</summary>
        ulong? Character(ulong pid);
    }

    /// <summary>The query of <see cref="ISightlines"/>. It can be stored and answered later.</summary>
    public readonly struct Sightline
    {
        private readonly npctype_sightline raw;

        internal Sightline(in npctype_sightline raw) => this.raw = raw;

        /// <summary>Stable across repeats of the same query by the same NPC. Use it as the key of an asynchronous raycast.</summary>
        public ulong Key => raw.key;

        /// <summary>The body at <see cref="From"/>. For a line between two bare points, the NPC that asks.</summary>
        public ulong Viewer => raw.viewer;

        /// <summary>The body at <see cref="To"/>, unless that is a bare point.</summary>
        public ulong? Target => Native.ToOptionalEntity(raw.target);
        public Vec3 From => raw.from;
        public Vec3 To => raw.to;

        /// <summary><see cref="From"/>, raised to eye level.</summary>
        public Vec3 Eye => raw.eye;

        /// <summary><see cref="To"/>, raised to eye level.</summary>
        public Vec3 Aim => raw.aim;
        public bool ThroughGlass => raw.through_glass;
    }

    /// <summary>The query of <see cref="IReachable"/>. Its members have the same meaning as those of <see cref="Command"/>.</summary>
    public readonly unsafe ref struct Route
    {
        private readonly npctype_route* raw;

        internal Route(npctype_route* raw) => this.raw = raw;

        /// <summary>The entity that would follow the path.</summary>
        public ulong Entity => raw->entity;
        public Vec3 From => raw->from;
        public Vec3 To => raw->to;
        public bool Flying => raw->flying;
        public bool Swimming => raw->swimming;
        public bool AvoidSafeAreas => raw->avoid_safe_areas;
        public Span<ulong> Avoid => new Span<ulong>(raw->avoid, (int)raw->avoid_count);
    }
}
