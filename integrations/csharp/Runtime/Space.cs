#nullable enable
using System;
using System.Runtime.InteropServices;

namespace NpcType
{
    /// <summary>A point or a direction in the game's space. It converts to and from Unity's and .NET's <c>Vector3</c>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Vec3 : IEquatable<Vec3>
    {
        public readonly float X, Y, Z;

        public Vec3(float x, float y, float z)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public static implicit operator Vec3(System.Numerics.Vector3 v) => new Vec3(v.X, v.Y, v.Z);
        public static implicit operator System.Numerics.Vector3(Vec3 v) => new System.Numerics.Vector3(v.X, v.Y, v.Z);
#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec3(UnityEngine.Vector3 v) => new Vec3(v.x, v.y, v.z);
        public static implicit operator UnityEngine.Vector3(Vec3 v) => new UnityEngine.Vector3(v.X, v.Y, v.Z);
#endif
        public static bool operator ==(Vec3 a, Vec3 b) => a.Equals(b);
        public static bool operator !=(Vec3 a, Vec3 b) => !a.Equals(b);

        public bool Equals(Vec3 other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
        public override bool Equals(object? obj) => obj is Vec3 other && Equals(other);
        public override int GetHashCode() => HashCode.Combine(X, Y, Z);
        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    /// <summary>
    /// The game's axes and units, which every point, length, speed and angle here is in. XML files, variables, the
    /// number parameters of operations, saves and explanations stay in npctype's own.
    /// </summary>
    public sealed class GameSpace
    {
        internal readonly npctype_space Raw;

        /// <param name="right">Where the right hand of a body with heading 0 points.</param>
        /// <param name="up">Against gravity.</param>
        /// <param name="forward">Where a body with heading 0 faces.</param>
        /// <param name="unitsPerMetre">100 for centimetres.</param>
        /// <param name="clockwise">A growing heading turns a body to its right.</param>
        /// <param name="radians">Angles are radians, not degrees.</param>
        public GameSpace(Axis right, Axis up, Axis forward, float unitsPerMetre = 1, bool clockwise = false, bool radians = false) =>
            Raw = new npctype_space { right = right, up = up, forward = forward, units_per_metre = unitsPerMetre, clockwise = clockwise, radians = radians };

        private GameSpace(npctype_space raw) => Raw = raw;

        /// <summary>npctype's own: metres and degrees, Y is up, heading 0 faces -Z and 90 faces -X.</summary>
        public static GameSpace Default => new GameSpace(Native.npctype_space_native());

        /// <summary>A heading is <c>transform.eulerAngles.y</c>.</summary>
        public static GameSpace Unity => new GameSpace(Native.npctype_space_unity());

        /// <summary>Centimetres, Z is up, and a heading is a rotator's yaw.</summary>
        public static GameSpace Unreal => new GameSpace(Native.npctype_space_unreal());

        /// <summary>A heading is <c>Node3D.Rotation.Y</c>, in radians.</summary>
        public static GameSpace Godot => new GameSpace(Native.npctype_space_godot());
    }
}
