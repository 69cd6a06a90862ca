// A plain program, so that the same tests run on .NET and on Mono. Run it in integrations/c/tests.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Threading;
using NpcType;

internal sealed class Tests : IDisposable
{
    private const ulong ProbeBody = 1, Player = 2;
    private static readonly Library ProbeLibrary = Library.Load("probe.xml");

    private readonly Interpreter npcs;
    private readonly Npc probe;

    private Tests(GameSpace? space = null, float heading = 0)
    {
        npcs = new Interpreter(ProbeLibrary, 1, space);
        probe = npcs.Spawn("Probe", ProbeBody, new Spawn { Heading = heading, Group = "pack", Region = "yard", Vars = { ["power"] = 2.5 }, Texts = { ["word"] = "grüß 🐺" } });
    }

    public void Dispose() => npcs.Dispose();

    public void ADeclaredOperationHasItsArgumentsUntilTheNextTick()
    {
        probe.SetKnownPlace("Goal", new Vec3(1, 2, 3));
        Command show = RunBehavior("tell");
        Check(show is { Action: ActionKind.Custom, Name: "show", Ticket: null, Entity: ProbeBody } && show.Npc == probe);
        Check(show.Argument("text")?.Text == "grüß 🐺" && show.Argument("number")?.Number == 2.5 && show.Argument("flag")?.Flag == true);
        Check(show.Argument("place") is { Kind: ValueKind.Place, Entity: null } place && place.Position == new Vec3(1, 2, 3));
        Check(RunBehavior("speak") is { Text: "grüß 🐺", Style: SpeechStyle.Me, IsPublic: true, Target: null });
        Throws<InvalidOperationException>(() => show.Argument("text"));
    }

    public void AnAnswerEndsACommand()
    {
        probe.SetKnownPlace("Goal", new Vec3(9, 0, 0));
        Command go = RunBehavior("go");
        Check(go is { Action: ActionKind.MoveTo, Name: "run", Speed: 4, Duration: null } && npcs.PendingCommands().Single().Ticket == go.Ticket);
        npcs.Finish(go.Ticket!.Value);
        Check(npcs.Tick(0.1)[0].Name == "arrived" && RunBehavior("veer") is { Duration: 2, TurnRate: 30 });
    }

    public void EachEnginesSpaceIsConverted()
    {
        var custom = new GameSpace(Axis.PlusX, Axis.PlusZ, Axis.PlusY, unitsPerMetre: 2, clockwise: true);
        foreach (var (space, right, heading) in new[]
        {
            (GameSpace.Default, new Vec3(5, 0, 0), 270), (GameSpace.Unity, new Vec3(5, 0, 0), 90), (GameSpace.Unreal, new Vec3(0, 500, 0), 90),
            (GameSpace.Godot, new Vec3(5, 0, 0), 1.5f * MathF.PI), (custom, new Vec3(15, 0, 0), 90),
        })
        {
            using var turned = new Tests(space, heading);
            turned.AddPlayer(right);
            Check(turned.TickAndCollectText() == "seen" && turned.probe.KnownPlace("Seen")?.Position == right);
        }
        Check(probe.KnownPlace("Seen") == null);
    }

    public void WorldCallbacksAreCalled()
    {
        AddPlayer(new Vec3(0, 0, -3));
        npcs.Noise(new Vec3(0, 0, 8), 1);
        Check(TickAndCollectText(new OccludedWorldStub()) == "" && TickAndCollectText() == "seen");
        probe.SetKnownPlace("Goal", new Vec3(9, 0, 0));
        var world = new QueryWorldStub();
        Check(RunBehavior("ask", world).Argument("number")?.Number == 0.5 + 100 - 2000 && RunBehavior("ask").Argument("number")?.Number == 11);
        Check(RunBehavior("return", world).Point.X == 21 && RunBehavior("visit", world).Point.X == 31);
        probe.SetKnownPlace("Goal", new Vec3(8, 0, 0));
        Check(RunBehavior("find", world).Point.Z == -3 && RunBehavior("go", world).Speed == 6);
    }

    public void TheLevelHasWaypointsAndPaths()
    {
        npcs.SetWaypoints(new[]
        {
            new Waypoint("here", default) { Links = { 1, 2 }, Flags = { WaypointFlag.Road }, Aliases = { ("gate", 90) } },
            new Waypoint("field", new Vec3(0, 0, 9)),
            new Waypoint("inn", new Vec3(9, 0, 0)) { Flags = { WaypointFlag.Road } },
        });
        npcs.SetPath("parade", new[] { new Vec3(4, 0, 4), new Vec3(8, 0, 8) });
        Check(RunBehavior("roam").Point == new Vec3(9, 0, 0) && RunBehavior("march").Point == new Vec3(4, 0, 4));
    }

    public void PerceptionsReachTheirRecipients()
    {
        var ping = new Perception("ping", amount: 4) { Position = new Vec3(1, 0, 2) };
        probe.Perceive(ping);
        Command command = npcs.Tick(1)[0];
        Check(command.Argument("number")?.Number == 4 && command.Argument("place")?.Position == ping.Position);
        npcs.Broadcast(ping);
        npcs.Broadcast("pack", ping);
        npcs.Broadcast("herd", ping);
        npcs.Broadcast(new Vec3(5, 0, 0), 6, ping);
        npcs.Broadcast(new Vec3(5, 0, 0), 4, ping);
        Check(TickAndCollectText() == "pingpingping");
        AddPlayer(new Vec3(0, 0, 3));
        npcs.SetSound(Player, 1);
        Check(TickAndCollectText().StartsWith("heard", StringComparison.Ordinal));
        npcs.StopSound(Player);
        npcs.SetStatus(Player, Status.Hidden, true);
        npcs.Teleport(Player, new Vec3(0, 0, -3), 0);
        npcs.SpellCast(Player, ProbeBody, "fire", 1);
        Check(TickAndCollectText() == "spell");
    }

    public void NpcAndGroupStateIsReadAndWritten()
    {
        AddPlayer(new Vec3(0, 0, 3));
        probe.SetNeed("idle", 7);
        probe.SetHate(Player, 3);
        probe.SetMeter("anger", 6);
        npcs.Group("pack").SetVar("morale", 8);
        npcs.Group("pack").Feed("alarm", 3);
        npcs.Group("pack").SetHome(new Vec3(1, 0, 2), 6);
        npcs.Director.SetVar("tension", 9);
        npcs.SetClock(GameCalendar.Gregorian, (2000, 2, 28, 23, 59), 1);
        npcs.Tick(1);
        Check(probe is { Running: "idle", TypeName: "Probe", Entity: ProbeBody, IsAlive: true, IsPaused: false, Target: null });
        Check(probe.Needs()[0] == ("idle", 7) && probe.Hate().Single() == (Player, 3) && probe.Meters()[0] == ("anger", 6, "cross"));
        Check(probe.Var("morale") == 8 && npcs.Director.Var("tension") == 9 && npcs.Group("pack").Meter("alarm") == 3);
        Check(npcs.Group("pack").Home == (new Vec3(1, 0, 2), 6) && npcs.Group("pack").Leader == ProbeBody);
        Check(npcs.Date == (2000, 2, 29, 0, 0) && npcs.Time == 1 && npcs.FindNpc(ProbeBody) == probe && npcs.FindNpc(Player) == null);
        Check(probe.Text("word") == "grüß 🐺" && probe.Explain().Contains("idle", StringComparison.Ordinal));
        probe.SetKnownPlace("Goal", new Vec3(9, 0, 0));
        probe.Force("err");
        npcs.Tick(0.1);
        Check(npcs.Faults()[0].Entity == ProbeBody);
    }

    public void SavesAndClonesRestoreTheState()
    {
        AddPlayer(new Vec3(0, 0, 3));
        probe.SetHate(Player, 3);
        byte[] save = npcs.Save();
        using Interpreter snapshot = npcs.Clone();
        npcs.Tick(5);
        npcs.CopyFrom(snapshot);
        Check(npcs.Save().SequenceEqual(save) && npcs.Checksum() == snapshot.Checksum());
        Check(npcs.Restore(save, new Dictionary<ulong, ulong> { [ProbeBody] = 10, [Player] = 20 }).Length == 0);
        Check(probe.Entity == 10 && probe.Hate().Single().Entity == 20);
        using var shipped = Library.Shipped();
        Check(snapshot.Reload(shipped).Single().Contains("no type `Probe`", StringComparison.Ordinal));
        npcs.Restore(save, new Dictionary<ulong, ulong>());
        Check(npcs.FindNpc(ProbeBody) == null);
    }

    public void FaultsIncludeTheEntityThatAFullListDropped()
    {
        probe.TypeName = "ProbeCollector";
        for (ulong item = 100; item < 356; item++) npcs.Add(item, new Body(Role.Item, "coin") { Position = new Vec3(1, 0, 0) });
        Check(npcs.Tick(1).Count == 256 && npcs.Faults().Length == 0);

        npcs.Add(999, new Body(Role.Item, "coin") { Position = new Vec3(5, 0, 0) });
        npcs.Tick(1);
        Check(npcs.Faults().Single() == (ProbeBody, "over 256 entities of one type were in range, and the farthest was dropped (entity 999)"));
    }

    public void RemovedGroupsLeaveNoGroupAndASmallSave()
    {
        int initialSize = npcs.Save().Length;
        string[] names = Enumerable.Range(0, 500).Select(index => $"camp{index}").Append("pack").ToArray();
        foreach (string name in names) npcs.Group(name).SetHome(new Vec3(1, 0, 2), 6);
        Check(npcs.Groups().Length == names.Length && npcs.Save().Length > 10 * initialSize);

        foreach (string name in names) npcs.RemoveGroup(name);
        npcs.RemoveGroup("unknown");
        Check(npcs.Groups().Length == 0);
        // A save keeps a few bytes for each free group slot, which the next new group reuses.
        Check(npcs.Save().Length <= initialSize + (8 * names.Length));
        Check(npcs.Contains(ProbeBody) && probe.Group == null);
        Throws<ArgumentNullException>(() => npcs.RemoveGroup(null!));
    }

    public void DisablingSkippingGivesTheSameCommands()
    {
        using var disabled = new Tests();
        byte[] defaultSave = npcs.Save();
        npcs.SetSkipping(true);
        disabled.npcs.SetSkipping(false);
        Check(npcs.Save().SequenceEqual(defaultSave) && !disabled.npcs.Save().SequenceEqual(defaultSave));
        string expected = CollectSentryCommands();
        Check(expected.Contains("seen", StringComparison.Ordinal) && expected.Contains("report", StringComparison.Ordinal));
        Check(disabled.CollectSentryCommands() == expected);
    }

    public void TagsAreAddedAndRemoved()
    {
        npcs.Add(Player, new Body(Role.Player) { Tags = { "bandit" } });
        npcs.Spawn("Probe", 3, new Spawn { Tags = { "wild", "old" } });
        npcs.SetTag(3, "wild", false);
        Check(npcs.Tags(Player).Single() == "bandit" && string.Join(" ", npcs.Tags(3).OrderBy(tag => tag, StringComparer.Ordinal)) == "old probe");
    }

    public void RaysUseEyeLevelAndGoalsAreProjected()
    {
        npcs.Add(Player, new Body(Role.Player) { Position = new Vec3(0, 0, -3), Height = 2, EyeLevel = 1.5f });
        npcs.SetHeight(ProbeBody, 1, 0.5f);
        var terrain = new TerrainWorldStub();
        Check(TickAndCollectText(terrain) == "" && terrain.LastQuery is { Viewer: ProbeBody, Target: Player, Eye: { Y: 0.5f }, Aim: { Y: 1.5f } });
        terrain.Answer = Sighting.Clear;
        npcs.SetBudget(rays: 0);
        Check(TickAndCollectText(terrain) == "");
        npcs.SetBudget();
        Check(TickAndCollectText(terrain) == "seen" && RunBehavior("stroll", terrain) is { Swimming: false, Point: { Y: 0.25f } });
        npcs.Remove(Player);
        probe.TypeName = "ProbeFish";
        Check(probe.Medium == Medium.Water && RunBehavior("stroll", terrain) is { Swimming: true, Point: { Y: -0.5f } });
    }

    public void TiesDetailAndSleepAreSetAndRead()
    {
        probe.Owner = 7;
        probe.AssignedLeader = 8;
        probe.Group = "herd";
        probe.Region = null;
        probe.Detail = 2;
        probe.SpawnPoint = (new Vec3(1, 2, 3), 30);
        Check(probe is { Owner: 7, AssignedLeader: 8, Group: "herd", Region: null, Detail: 2, SpawnPoint: ({ Z: 3 }, 30) });
        probe.Force("yield");
        npcs.Tick(0.1);
        Check(npcs.ChangedTies().Single() == probe && npcs.Npcs().Single() == probe && npcs.Groups().Single(group => group.Name == "strays").Members().Single() == ProbeBody);
        probe.IsAsleep = true;
        AddPlayer(new Vec3(0, 0, -3));
        Check(TickAndCollectText() == "" && probe.IsAsleep);
        npcs.SetGroup(Player, "party");
        Check(npcs.Group("party").Members().Single() == Player && npcs.Contains(Player) && !npcs.Contains(99));
    }

    public void ExportedNpcsAreImported()
    {
        AddPlayer(new Vec3(0, 0, 3));
        probe.SetHate(Player, 1);
        probe.SetKnownPlace("Goal", new Vec3(1, 0, 0));
        using var destination = new Tests();
        var (arrived, report) = destination.npcs.Import(npcs.Export(probe), new Vec3(0, 0, 5), new Dictionary<ulong, ulong> { [ProbeBody] = 10 });
        Check(arrived.Single().Entity == 10 && arrived[0].KnownPlace("Goal")?.Position == new Vec3(1, 0, 5) && report.Length > 0);
        Throws<NpcTypeException>(() => npcs.Export(destination.probe));
    }

    public void AFileAndADumpHoldARecording()
    {
        string path = System.IO.Path.GetTempFileName();
        npcs.Record(path, ProbeBody);
        npcs.RecordName(ProbeBody, "Rex");
        npcs.RecordOutline(OutlineKind.Wall, new[] { default, new Vec3(1, 0, 0) });
        RunBehavior("veer");
        npcs.RecordsInBackground = true;
        npcs.Record(10, 1 << 20);
        npcs.RecordMark("here");
        RunBehavior("speak");
        byte[] file = System.IO.File.ReadAllBytes(path);
        System.IO.File.Delete(path);
        Check(file.Length > 100 && file.Take(8).SequenceEqual(npcs.DumpRecording().Take(8)));
        npcs.StopRecording();
        Throws<NpcTypeException>(() => npcs.DumpRecording());
    }

    public void ARefusedCallThrowsWithItsMessageAndChangesNothing()
    {
        byte[] before = npcs.Save();
        Check(Throws<NpcTypeException>(() => probe.Force("idel")) is { Code: ErrorCode.UnknownName } typo && typo.Message.EndsWith("did you mean `idle`?", StringComparison.Ordinal));
        Check(Throws<NpcTypeException>(() => npcs.SetStatus(ProbeBody, (Status)99, true)).Code == ErrorCode.UnknownEnum);
        Check(Throws<NpcTypeException>(() => probe.Perceive(default)).Code == ErrorCode.NullPointer);
        Check(Throws<NpcTypeException>(() => default(Npc).Force("go")).Code == ErrorCode.NoSuchNpc);
        Check(Throws<NpcTypeException>(() => npcs.Restore(before.AsSpan(1))).Code == ErrorCode.Save);
        Check(Throws<NpcTypeException>(() => npcs.Place(new[] { new Placement(ProbeBody, new Vec3(1, 0, 0), 0), new Placement(99, default, 0) })).Code == ErrorCode.NoSuchEntity);
        Throws<ArgumentException>(() => probe.SetText("word", "cut\0short"));
        Throws<ArgumentException>(() => probe.SetText("word", "half \ud83d"));
        Check(npcs.Save().SequenceEqual(before));

        LoadException broken = Throws<LoadException>(() => Library.Parse("a.xml", "<npctype name='A'>\n<behavoir/></npctype>"));
        Check(broken.Diagnostics[0] is { File: "a.xml", Line: 2, IsError: true } && broken.Message.Contains("a.xml:2", StringComparison.Ordinal));
        npcs.Dispose();
        Throws<ObjectDisposedException>(() => probe.Force("go"));
    }

    public void AnExceptionOfTheWorldIsThrownAgainAndTheCommandsAreKept()
    {
        AddPlayer(new Vec3(0, 0, -3));
        var thrown = Throws<FormatException>(() => npcs.Tick(1, new SightCallbackStub(ThrowFormatException)));
        Check(thrown.StackTrace!.Contains(nameof(ThrowFormatException), StringComparison.Ordinal) && npcs.Commands.Count == 1);
        Check(Throws<NpcTypeException>(() => npcs.Tick(1, new SightCallbackStub(() => npcs.Remove(Player)))).Code == ErrorCode.Busy);
        Check(Throws<NpcTypeException>(() => npcs.Tick(1, new SightCallbackStub(() => npcs.Tick(1)))).Code == ErrorCode.Busy);
        Check(npcs.Tick(1, new SightCallbackStub(GC.Collect)).Count == 0 && npcs.Time == 4);
        npcs.Tick(1, new SightCallbackStub(npcs.Dispose));
        Throws<ObjectDisposedException>(() => npcs.Tick(1));
    }

    public void WorkerThreadsCallTheWorldAndPropagateItsException()
    {
        using var crowd = new Interpreter(ProbeLibrary, 1, threads: 3);
        crowd.Add(0, new Body(Role.Player) { Position = new Vec3(0, 0, -3) });
        for (ulong entity = 1; entity <= 2000; entity++) crowd.Spawn(probe.TypeName, entity);
        int mainThreadId = Environment.CurrentManagedThreadId, workerCallCount = 0;
        Check(crowd.Tick(0.5, new SightCallbackStub(() => Interlocked.Add(ref workerCallCount, Environment.CurrentManagedThreadId == mainThreadId ? 0 : 1))).Count == 2000 && workerCallCount > 0);
        Throws<FormatException>(() => crowd.Tick(0.5, new SightCallbackStub(ThrowFormatException)));
    }

    public void ASteadyStateFrameDoesNotAllocate()
    {
        AddPlayer(new Vec3(0, 0, -3));
        probe.SetKnownPlace("Goal", new Vec3(8, 0, 0));
        var world = new QueryWorldStub();
        var placements = new Placement[1];
        string[] behaviors = { "tell", "go", "speak", "ask" };
        long before = 0, readCount = 0;
        for (int frame = 0; frame < 200; frame++)
        {
            if (frame == 100)
            {
                before = GC.GetAllocatedBytesForCurrentThread();
                readCount = 0;
            }
            placements[0] = new Placement(Player, new Vec3(0, 0, -3 - (frame % 2)), 0);
            npcs.Place(placements);
            probe.Perceive(new Perception("ping", Player) { Kind = "loud" });
            probe.Force(behaviors[frame % 4]);
            foreach (Command command in npcs.Tick(0.05, world))
            {
                if (command.Ticket is Ticket ticket) npcs.Finish(ticket);
                readCount += (command.Name ?? command.Text ?? command.Npc.Running ?? "").Length + command.Arguments.Count + npcs.Faults().Length;
            }
        }
        Check(GC.GetAllocatedBytesForCurrentThread() == before && readCount > 1000);
    }

    private static void Main()
    {
        MethodInfo[] tests = typeof(Tests).GetMethods(BindingFlags.Instance | BindingFlags.Public | BindingFlags.DeclaredOnly).Where(method => method.Name != nameof(Dispose)).ToArray();
        foreach (MethodInfo test in tests)
        {
            using var fixture = new Tests();
            test.Invoke(fixture, null);
        }
        Console.WriteLine($"{tests.Length} tests passed on {System.Runtime.InteropServices.RuntimeInformation.FrameworkDescription}");
    }

    private static void Check(bool condition, [CallerLineNumber] int line = 0)
    {
        if (!condition) throw new InvalidOperationException($"Tests.cs:{line} does not hold");
    }

    private static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
    {
        try { action(); }
        catch (T exception) { return exception; }
        throw new InvalidOperationException($"Tests.cs:{line} does not throw");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void ThrowFormatException() => throw new FormatException();

    private void AddPlayer(Vec3 position) => npcs.Add(Player, new Body(Role.Player) { Position = position });

    /// <summary>The last command of a tick in which this behavior starts.</summary>
    private Command RunBehavior(string behavior, IWorld? world = null)
    {
        probe.Force(behavior);
        return npcs.Tick(0.25, world)[^1];
    }

    /// <summary>Ticks 1 s, and concatenates the <c>text</c> arguments of the commands.</summary>
    private string TickAndCollectText(IWorld? world = null) => string.Concat(npcs.Tick(1, world).Select(command => command.Argument("text")?.Text));

    /// <summary>The <c>show</c> texts of each of 10 seconds, in which a player appears and a <c>when</c> condition becomes true.</summary>
    private string CollectSentryCommands()
    {
        probe.TypeName = "ProbeSentry";
        string texts = "";
        for (int second = 0; second < 10; second++)
        {
            if (second == 2) AddPlayer(new Vec3(0, 0, -3));
            if (second == 5) probe.SetVar("power", 6);
            texts += TickAndCollectText() + ";";
        }
        return texts;
    }

    private sealed class SightCallbackStub : ILineOfSight
    {
        private readonly Action onQuery;

        public SightCallbackStub(Action onQuery) => this.onQuery = onQuery;

        public bool LineOfSight(Vec3 start, Vec3 finish, bool throughGlass)
        {
            onQuery();
            return true;
        }
    }

    private sealed class TerrainWorldStub : ISightlines, IGround
    {
        public Sighting Answer = Sighting.Pending;
        public Sightline LastQuery;

        public Sighting Sight(Sightline line)
        {
            LastQuery = line;
            return Answer;
        }

        public Vec3? Ground(ulong entity, Vec3 position, Medium medium) => new Vec3(position.X, medium == Medium.Water ? -0.5f : 0.25f, position.Z);
    }

    private sealed class OccludedWorldStub : IVisibility, IWalls
    {
        public float Visibility(ulong entity, Vec3 position) => 0;
        public int WallsBetween(Vec3 start, Vec3 finish) => 3;
    }

    private sealed class QueryWorldStub : ILight, IReachable, ISafeAreas, IFactions, ICharacters, IRegions, ISectors, IStats
    {
        public float Light(Vec3 position) => 0.5f;
        public bool Reachable(Route route) => route.Entity != ProbeBody || route.To.X != 9;
        public bool IsSafe(Vec3 position) => position.X == 9;
        public float Standing(ulong npc, ulong other) => npc == ProbeBody && other == Player ? -2 : 0;
        public ulong? Character(ulong pid) => pid == 77 ? Player : null;
        public bool InRegion(string region, Vec3 position) => region == "yard" && position.X > 20;
        public Vec3? RegionPoint(string region, float u, float v) => new Vec3(21, 0, 0);
        public Vec3? SectorPoint(string sector, Vec3 position) => sector == "attic" ? new Vec3(position.X + 30, 0, 0) : null;
        public float? Stat(ulong entity, string name) => name == "run_speed" ? 6 : null;
    }
}
