#if NET && !UNITY_5_3_OR_NEWER
using System;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace NpcType
{
    /// <summary>Godot's editor reads assemblies into memory, so .NET cannot look for the native library beside this one.</summary>
    internal static class NativeLibraryResolver
    {
#pragma warning disable CA2255 // It must run before any native call, whichever comes first.
        [ModuleInitializer]
        internal static void RegisterBaseDirectory()
        {
            string file = OperatingSystem.IsWindows() ? "npctype_c.dll" : OperatingSystem.IsMacOS() ? "libnpctype_c.dylib" : "libnpctype_c.so";
            AssemblyLoadContext.GetLoadContext(typeof(NativeLibraryResolver).Assembly)!.ResolvingUnmanagedDll += (_, name) =>
                name == "npctype_c" && NativeLibrary.TryLoad(Path.Combine(AppContext.BaseDirectory, file), out IntPtr library) ? library : IntPtr.Zero;
        }
    }
}
#endif
