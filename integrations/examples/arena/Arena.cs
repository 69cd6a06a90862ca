// The game of arena.rs, in C# 9.

using System;
using System.Numerics;
using NpcType;

internal sealed class Arena : ILineOfSight, IStats
{
    private const ulong Hunter = 0;
    private const float StepSeconds = 0.05f;
    private static readonly ulong[] Wolves = { 1, 2 };

    private readonly Fighter[] fighters = { new Fighter(7, 4), new Fighter(0, 2), new Fighter(-3, 1) };

    // The wall is along x = 4, where z is above 1.
    public bool LineOfSight(Vec3 start, Vec3 finish, bool throughGlass) => (start.X < 4) == (finish.X < 4) || start.Z + finish.Z < 2;

    public float? Stat(ulong entity, string name) => name == "hp" ? fighters[entity].Hp : null;

    private static void Main() => new Arena().Play();

    private static float GetDistance(Vector3 a, Vector3 b) => MathF.Sqrt(((a.X - b.X) * (a.X - b.X)) + ((a.Z - b.Z) * (a.Z - b.Z)));

    private static int ToCentimeters(float meters) => (int)(meters * 100);

    private static void AdvanceWalk(Interpreter npcs, Fighter fighter, in Command walk)
    {
        float remaining = GetDistance(fighter.Position, walk.Point);
        if (remaining <= walk.Range + (walk.Speed * StepSeconds))
        {
            npcs.Finish(walk.Ticket!.Value);
            fighter.Walk = null;
        }
        else
        {
            fighter.Position += ((Vector3)walk.Point - fighter.Position) * (walk.Speed * StepSeconds / remaining);
        }
    }

    private void Play()
    {
        using var library = Library.Load("wolf.xml");
        using var npcs = new Interpreter(library, seed: 7);
        npcs.Add(Hunter, new Body(Role.Player) { Position = fighters[Hunter].Position });
        foreach (ulong wolf in Wolves)
        {
            fighters[wolf].Brain = npcs.Spawn("ArenaWolf", wolf, new Spawn { Position = fighters[wolf].Position, Group = "pack" });
        }

        var placements = new Placement[fighters.Length];
        for (int frame = 0; frame < 240; frame++)
        {
            if (frame == 60)
            {
                npcs.Restore(npcs.Save());
                Console.WriteLine($"{frame} restored");
                foreach (Command command in npcs.PendingCommands()) StartCommand(frame, command);
            }
            if (frame == 150)
            {
                using var patched = new Library(new Sources { Paths = { "wolf.xml" }, Overlays = { "patch.xml" } });
                Console.WriteLine($"{frame} reloaded");
                foreach (string change in npcs.Reload(patched)) Console.WriteLine(change);
            }

            if (frame < 60) fighters[Hunter].Position.Z -= 0.1f;
            foreach (ulong wolf in Wolves)
            {
                Fighter fighter = fighters[wolf];
                if (fighter.Walk is Command walk) AdvanceWalk(npcs, fighter, walk);
                if (frame % 15 == 0 && fighter.Hp > 0 && GetDistance(fighter.Position, fighters[Hunter].Position) < 2.5f)
                {
                    fighter.Hp -= 8;
                    fighter.Brain.Perceive(Perception.Damage(Hunter, 8));
                    if (fighter.Hp <= 0)
                    {
                        npcs.Died(wolf, Hunter);
                        Console.WriteLine($"{frame} wolf {wolf} dies");
                    }
                }
            }
            for (uint entity = 0; entity < fighters.Length; entity++) placements[entity] = new Placement(entity, fighters[entity].Position, 0);
            npcs.Place(placements);

            foreach (Command command in npcs.Tick(0.05, this)) StartCommand(frame, command);
        }
    }

    private void StartCommand(int frame, in Command command)
    {
        if (command.Action == ActionKind.MoveTo) fighters[command.Entity].Walk = command;
        if (command.Action == ActionKind.Cancel) fighters[command.Entity].Walk = null;
        string description = command.Action switch
        {
            ActionKind.MoveTo => $"{command.Name} to {ToCentimeters(command.Point.X)} {ToCentimeters(command.Point.Z)}",
            ActionKind.Cancel => "stops",
            ActionKind.Attack => $"attacks {command.Target} {command.Stance} {ToCentimeters(command.Reach)}",
            ActionKind.Say => $"says {command.Text}",
            ActionKind.Custom => $"{command.Name} {(int)command.Argument("pitch")!.Value.Number} at {ToCentimeters(command.Argument("at")!.Value.Position.X)}",
            _ => "looks about",
        };
        Console.WriteLine($"{frame} wolf {command.Entity} {description}");
    }

    private sealed class Fighter
    {
        public Vector3 Position;
        public float Hp = 30;
        public Npc Brain;
        public Command? Walk;

        public Fighter(float x, float z) => Position = new Vector3(x, 0, z);
    }
}
