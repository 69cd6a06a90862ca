// Runs a program as Godot 4's editor runs a game. Its assemblies are read into memory, so .NET does not know the
// directory that they came from.

using System;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;

string program = Path.GetFullPath(args[0]);
var dependencies = new AssemblyDependencyResolver(program);
var context = new AssemblyLoadContext("game");
Assembly LoadFromMemory(string path) => context.LoadFromStream(new MemoryStream(File.ReadAllBytes(path)));

context.Resolving += (_, name) => dependencies.ResolveAssemblyToPath(name) is string path ? LoadFromMemory(path) : null;
context.ResolvingUnmanagedDll += (_, name) =>
    dependencies.ResolveUnmanagedDllToPath(name) is string path ? System.Runtime.InteropServices.NativeLibrary.Load(path) : IntPtr.Zero;
AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(program) + Path.DirectorySeparatorChar);
LoadFromMemory(program).EntryPoint!.Invoke(null, null);
