#nullable enable
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace NpcType
{
    /// <summary>Ahead-of-time compilers look for an attribute of this name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>
    /// Forwards native world callbacks to an <see cref="IWorld"/>. The callbacks are static, since nothing else can be
    /// compiled ahead of time. An exception must not unwind native frames, so each callback catches it and returns
    /// the default result.
    /// </summary>
    internal sealed unsafe class WorldCallbacks
    {
        /// <summary>Native code holds pointers to these, so they must never be collected.</summary>
        private static readonly List<Delegate> RootedDelegates = new List<Delegate>();

        private static readonly npctype_world FunctionPointers = new npctype_world
        {
            line_of_sight = RootDelegate<LineOfSightCallback>(LineOfSight),
            sightline = RootDelegate<SightCallback>(Sight),
            walls_between = RootDelegate<WallsBetweenCallback>(WallsBetween),
            light = RootDelegate<LightCallback>(Light),
            visibility = RootDelegate<VisibilityCallback>(Visibility),
            ground = RootDelegate<GroundCallback>(Ground),
            walkable = RootDelegate<WalkableCallback>(Walkable),
            reachable = RootDelegate<ReachableCallback>(Reachable),
            is_safe = RootDelegate<IsSafeCallback>(IsSafe),
            in_region = RootDelegate<InRegionCallback>(InRegion),
            region_point = RootDelegate<RegionPointCallback>(RegionPoint),
            sector_point = RootDelegate<SectorPointCallback>(SectorPoint),
            stat = RootDelegate<StatCallback>(Stat),
            standing = RootDelegate<StandingCallback>(Standing),
            character = RootDelegate<CharacterCallback>(Character),
        };

        private IWorld? world;
        private GCHandle self;
        private Exception? firstException;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte LineOfSightCallback(IntPtr context, Vec3 from, Vec3 to, byte glass);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate Sighting SightCallback(IntPtr context, npctype_sightline* line);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate uint WallsBetweenCallback(IntPtr context, Vec3 from, Vec3 to);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate float LightCallback(IntPtr context, Vec3 position);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate float VisibilityCallback(IntPtr context, ulong entity, Vec3 position);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte GroundCallback(IntPtr context, ulong entity, Medium medium, Vec3* point);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte WalkableCallback(IntPtr context, Vec3 position);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte ReachableCallback(IntPtr context, npctype_route* route);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte IsSafeCallback(IntPtr context, Vec3 position);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte InRegionCallback(IntPtr context, byte* region, Vec3 position);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte RegionPointCallback(IntPtr context, byte* region, float u, float v, Vec3* point);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte SectorPointCallback(IntPtr context, byte* sector, Vec3* point);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate byte StatCallback(IntPtr context, ulong entity, byte* name, float* value);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate float StandingCallback(IntPtr context, ulong npc, ulong other);
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)] private delegate ulong CharacterCallback(IntPtr context, ulong pid);

        /// <summary>Returns the callbacks that <paramref name="target"/> implements. They are valid until <see cref="End"/>.</summary>
        public npctype_world Begin(IWorld? target)
        {
            if (self.IsAllocated) throw new NpcTypeException(ErrorCode.Busy, "the interpreter is in another call: a callback or a second thread cannot use it");
            world = target;
            self = GCHandle.Alloc(this);
            return new npctype_world
            {
                size = (uint)sizeof(npctype_world),
                context = (void*)GCHandle.ToIntPtr(self),
                line_of_sight = target is ILineOfSight ? FunctionPointers.line_of_sight : null,
                sightline = target is ISightlines ? FunctionPointers.sightline : null,
                walls_between = target is IWalls ? FunctionPointers.walls_between : null,
                light = target is ILight ? FunctionPointers.light : null,
                visibility = target is IVisibility ? FunctionPointers.visibility : null,
                ground = target is IGround ? FunctionPointers.ground : null,
                walkable = target is IWalkable ? FunctionPointers.walkable : null,
                reachable = target is IReachable ? FunctionPointers.reachable : null,
                is_safe = target is ISafeAreas ? FunctionPointers.is_safe : null,
                in_region = target is IRegions ? FunctionPointers.in_region : null,
                region_point = target is IRegions ? FunctionPointers.region_point : null,
                sector_point = target is ISectors ? FunctionPointers.sector_point : null,
                stat = target is IStats ? FunctionPointers.stat : null,
                standing = target is IFactions ? FunctionPointers.standing : null,
                character = target is ICharacters ? FunctionPointers.character : null,
            };
        }

        /// <summary>Rethrows the first exception of a callback, with its original stack trace.</summary>
        public void End()
        {
            Exception? first = firstException;
            self.Free();
            world = null;
            firstException = null;
            if (first != null) ExceptionDispatchInfo.Capture(first).Throw();
        }

        private static void* RootDelegate<T>(T callback) where T : Delegate
        {
            RootedDelegates.Add(callback);
            return (void*)Marshal.GetFunctionPointerForDelegate(callback);
        }

        private static WorldCallbacks FromContext(IntPtr context) => (WorldCallbacks)GCHandle.FromIntPtr(context).Target!;

        private static T StoreException<T>(IntPtr context, Exception exception, T fallback)
        {
            Interlocked.CompareExchange(ref FromContext(context).firstException, exception, null);
            return fallback;
        }

        private static byte ToByte(bool value) => value ? (byte)1 : (byte)0;

        private static byte WriteResult<T>(T? value, T* result) where T : unmanaged
        {
            *result = value ?? *result;
            return ToByte(value.HasValue);
        }

        [MonoPInvokeCallback(typeof(LineOfSightCallback))]
        private static byte LineOfSight(IntPtr context, Vec3 from, Vec3 to, byte glass)
        {
            try { return ToByte(((ILineOfSight)FromContext(context).world!).LineOfSight(from, to, glass != 0)); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(SightCallback))]
        private static Sighting Sight(IntPtr context, npctype_sightline* line)
        {
            try { return ((ISightlines)FromContext(context).world!).Sight(new Sightline(*line)); }
            catch (Exception exception) { return StoreException(context, exception, Sighting.Clear); }
        }

        [MonoPInvokeCallback(typeof(WallsBetweenCallback))]
        private static uint WallsBetween(IntPtr context, Vec3 from, Vec3 to)
        {
            try { return (uint)Math.Max(0, ((IWalls)FromContext(context).world!).WallsBetween(from, to)); }
            catch (Exception exception) { return StoreException<uint>(context, exception, 0); }
        }

        [MonoPInvokeCallback(typeof(LightCallback))]
        private static float Light(IntPtr context, Vec3 position)
        {
            try { return ((ILight)FromContext(context).world!).Light(position); }
            catch (Exception exception) { return StoreException<float>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(VisibilityCallback))]
        private static float Visibility(IntPtr context, ulong entity, Vec3 position)
        {
            try { return ((IVisibility)FromContext(context).world!).Visibility(entity, position); }
            catch (Exception exception) { return StoreException<float>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(GroundCallback))]
        private static byte Ground(IntPtr context, ulong entity, Medium medium, Vec3* point)
        {
            try { return WriteResult(((IGround)FromContext(context).world!).Ground(entity, *point, medium), point); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(WalkableCallback))]
        private static byte Walkable(IntPtr context, Vec3 position)
        {
            try { return ToByte(((IWalkable)FromContext(context).world!).Walkable(position)); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(ReachableCallback))]
        private static byte Reachable(IntPtr context, npctype_route* route)
        {
            try { return ToByte(((IReachable)FromContext(context).world!).Reachable(new Route(route))); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(IsSafeCallback))]
        private static byte IsSafe(IntPtr context, Vec3 position)
        {
            try { return ToByte(((ISafeAreas)FromContext(context).world!).IsSafe(position)); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 0); }
        }

        [MonoPInvokeCallback(typeof(InRegionCallback))]
        private static byte InRegion(IntPtr context, byte* region, Vec3 position)
        {
            try { return ToByte(((IRegions)FromContext(context).world!).InRegion(Strings.Intern(region)!, position)); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(RegionPointCallback))]
        private static byte RegionPoint(IntPtr context, byte* region, float u, float v, Vec3* point)
        {
            try { return WriteResult(((IRegions)FromContext(context).world!).RegionPoint(Strings.Intern(region)!, u, v), point); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 0); }
        }

        [MonoPInvokeCallback(typeof(SectorPointCallback))]
        private static byte SectorPoint(IntPtr context, byte* sector, Vec3* point)
        {
            try { return WriteResult(((ISectors)FromContext(context).world!).SectorPoint(Strings.Intern(sector)!, *point), point); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 1); }
        }

        [MonoPInvokeCallback(typeof(StatCallback))]
        private static byte Stat(IntPtr context, ulong entity, byte* name, float* value)
        {
            try { return WriteResult(((IStats)FromContext(context).world!).Stat(entity, Strings.Intern(name)!), value); }
            catch (Exception exception) { return StoreException<byte>(context, exception, 0); }
        }

        [MonoPInvokeCallback(typeof(StandingCallback))]
        private static float Standing(IntPtr context, ulong npc, ulong other)
        {
            try { return ((IFactions)FromContext(context).world!).Standing(npc, other); }
            catch (Exception exception) { return StoreException<float>(context, exception, 0); }
        }

        [MonoPInvokeCallback(typeof(CharacterCallback))]
        private static ulong Character(IntPtr context, ulong pid)
        {
            try { return ((ICharacters)FromContext(context).world!).Character(pid) ?? Native.NoEntity; }
            catch (Exception exception) { return StoreException<ulong>(context, exception, Native.NoEntity); }
        }
    }
}
