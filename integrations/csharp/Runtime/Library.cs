#nullable enable
using System;
using System.Collections.Generic;
using System.Text;
using static NpcType.Native;

namespace NpcType
{
    /// <summary>What to load. The shipped types are in every library.</summary>
    public sealed class Sources
    {
        /// <summary>Files, and directories of <c>.xml</c> files.</summary>
        public List<string> Paths { get; } = new List<string>();

        /// <summary>Files that the game has read itself, such as Unity's text assets. Diagnostics use the name.</summary>
        public List<(string Name, byte[] Bytes)> Files { get; } = new List<(string, byte[])>();

        /// <summary>Files or directories whose definitions replace those of the same names, as a mod's do. The last wins.</summary>
        public List<string> Overlays { get; } = new List<string>();
    }

    /// <summary>Compiled types. A library is immutable, and can be disposed before the interpreters that use it.</summary>
    public sealed unsafe class Library : IDisposable
    {
        internal readonly LibraryHandle Handle;

        /// <summary>Reads and compiles files.</summary>
        /// <exception cref="LoadException">A file cannot be read, or has errors.</exception>
        public Library(Sources sources)
        {
            Check(npctype_check_version(NPCTYPE_VERSION));
            using var call = default(Call);
            npctype_library_def def;
            npctype_init_library_def(&def, (uint)sizeof(npctype_library_def));
            def.paths = call.CopyStrings(sources.Paths);
            def.overlays = call.CopyStrings(sources.Overlays);
            def.files = call.Allocate<npctype_file>(sources.Files.Count);
            def.path_count = (nuint)sources.Paths.Count;
            def.overlay_count = (nuint)sources.Overlays.Count;
            foreach (var (name, bytes) in sources.Files)
            {
                def.files[def.file_count++] = new npctype_file { name = call.CopyString(name), bytes = call.Copy<byte>(bytes), byte_count = (nuint)bytes.Length };
            }
            npctype_library* library;
            ErrorCode code = npctype_load(&def, &library);
            if (code == ErrorCode.Load) throw new LoadException(Strings.Copy(npctype_last_error())!, Diagnostic.ReadFromLastLoad());
            Check(code);
            Handle = new LibraryHandle(library);
            Warnings = Diagnostic.ReadFromLastLoad();
            npctype_names names;
            Check(npctype_get_types(library, &names));
            TypeNames = Strings.InternAll(names);
        }

        /// <summary>The warnings from loading.</summary>
        public IReadOnlyList<Diagnostic> Warnings { get; }

        /// <summary>The types that can be spawned.</summary>
        public IReadOnlyList<string> TypeNames { get; }

        /// <summary>The shipped types alone.</summary>
        public static Library Shipped() => new Library(new Sources());

        /// <summary>Loads files and directories together.</summary>
        public static Library Load(params string[] paths)
        {
            var sources = new Sources();
            sources.Paths.AddRange(paths);
            return new Library(sources);
        }

        /// <summary>Loads one file's text. Diagnostics call the file <paramref name="name"/>.</summary>
        public static Library Parse(string name, string xml) => new Library(new Sources { Files = { (name, Encoding.UTF8.GetBytes(xml)) } });

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>Files cannot be read, or have errors. The message has them all, ready to print.</summary>
    public sealed class LoadException : NpcTypeException
    {
        internal LoadException(string message, IReadOnlyList<Diagnostic> diagnostics) : base(ErrorCode.Load, message) => Diagnostics = diagnostics;

        /// <summary>The errors and warnings; none for a path that cannot be read.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; }
    }

    /// <summary>An error or a warning about a file. As a string, it shows the lines that it points at.</summary>
    public sealed unsafe class Diagnostic
    {
        private readonly string text;

        private Diagnostic(in npctype_diagnostic raw)
        {
            text = Strings.Copy(raw.text)!;
            Code = Strings.Copy(raw.code)!;
            Message = Strings.Copy(raw.message)!;
            Help = Strings.Copy(raw.help);
            File = Strings.Copy(raw.file)!;
            Line = (int)raw.line;
            Column = (int)raw.column;
            IsError = raw.is_error;
        }

        /// <summary>The kind of problem, such as <c>unknown-attribute</c>.</summary>
        public string Code { get; }
        public string Message { get; }
        public string? Help { get; }
        public string File { get; }
        public int Line { get; }
        public int Column { get; }
        public bool IsError { get; }

        public override string ToString() => text;

        internal static Diagnostic[] ReadFromLastLoad()
        {
            npctype_diagnostic* items;
            nuint count;
            Check(npctype_get_diagnostics(&items, &count));
            var diagnostics = new Diagnostic[count];
            for (int i = 0; i < diagnostics.Length; i++) diagnostics[i] = new Diagnostic(items[i]);
            return diagnostics;
        }
    }
}
