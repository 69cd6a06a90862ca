// The game of crowd.rs, in C#.

using System;
using System.Diagnostics;
using System.Numerics;
using NpcType;

internal sealed class Crowd : ILineOfSight, IStats
{
    private const int NpcCount = 10_000, BodyCount = NpcCount + 100, WarmupFrames = 200, TimedFrames = 600;

    public bool LineOfSight(Vec3 start, Vec3 finish, bool throughGlass) => (int)(start.X / 50) == (int)(finish.X / 50);

    public float? Stat(ulong entity, string name) => name is "hp" or "max_hp" ? 100 : null;

    private static void Main(string[] types)
    {
        using var library = Library.Shipped();
        using var npcs = new Interpreter(library, seed: 1);
        var placements = new Placement[BodyCount];
        var walks = new (Ticket Ticket, Vector3 Step, int StepsLeft)[NpcCount];
        var npcHandles = new Npc[NpcCount];
        for (uint body = 0; body < BodyCount; body++)
        {
            (uint group, uint member) = body < NpcCount ? (body / 10, body % 10) : ((body - NpcCount) * 10, 12);
            var position = new Vec3((group % 32 * 40) + (member * 2), 0, (group / 32 * 40) + (member % 3 * 2));
            placements[body] = new Placement(body, position, 0);
            if (body < NpcCount) npcHandles[body] = npcs.Spawn(types[group % types.Length], body, new Spawn { Position = position, Group = $"g{group}" });
            else npcs.Add(body, new Body(Role.Player) { Position = position });
        }

        var level = new Crowd();
        var stopwatch = new Stopwatch();
        int commandCount = 0;
        for (int frame = 0; frame < WarmupFrames + TimedFrames; frame++)
        {
            if (frame == WarmupFrames) stopwatch.Start();
            for (int body = 0; body < NpcCount; body++)
            {
                ref var walk = ref walks[body];
                if (walk.StepsLeft == 0) continue;
                placements[body].Position += walk.Step;
                if (--walk.StepsLeft == 0) npcs.Finish(walk.Ticket);
            }
            for (int body = NpcCount; body < BodyCount; body++) placements[body].Position += new Vector3(0, 0, 0.2f);
            npcs.Place(placements);
            for (int hit = frame * 20; hit < (frame * 20) + 20; hit++)
            {
                int victim = hit * 7919 % NpcCount;
                npcHandles[victim].Perceive(Perception.Damage((ulong)(NpcCount + (victim / 100)), 1));
            }

            foreach (Command command in npcs.Tick(0.05, level))
            {
                commandCount++;
                if (command.Ticket is not Ticket ticket) continue;
                ref var walk = ref walks[command.Entity];
                if (command.Action == ActionKind.MoveTo) walk = (ticket, ((Vector3)command.Point - placements[command.Entity].Position) / 60, 60);
                else if (command.Action is ActionKind.Face or ActionKind.Animate) walk = (ticket, Vector3.Zero, 20);
                else if (command.Action == ActionKind.Cancel) walk.StepsLeft = 0;
            }
        }
        Console.WriteLine(FormattableString.Invariant($"{commandCount} {stopwatch.Elapsed.TotalMilliseconds / TimedFrames:F4}"));
    }
}
