using System.Collections.Generic;
using NpcType;
using UnityEngine;
using UnityEngine.AI;

/// <summary>Runs every <see cref="NpcBrain"/>. Put one in the scene.</summary>
public sealed class NpcDirector : MonoBehaviour, ISightlines, IWalls, IGround
{
    private const ulong PlayerId = 0;

    public TextAsset[] files = { };
    public Transform player;
    public LayerMask walls;

    private readonly Dictionary<ulong, NpcBrain> brains = new Dictionary<ulong, NpcBrain>();
    private Interpreter npcs;
    private ulong lastId = PlayerId;

    public Sighting Sight(Sightline line) => Physics.Linecast(line.Eye, line.Aim, walls) ? Sighting.Blocked : Sighting.Clear;

    public int WallsBetween(Vec3 start, Vec3 finish) => Physics.Linecast((Vector3)start + Vector3.up, (Vector3)finish + Vector3.up, walls) ? 1 : 0;

    public Vec3? Ground(ulong entity, Vec3 position, Medium medium) =>
        NavMesh.SamplePosition(position, out NavMeshHit hit, 2, NavMesh.AllAreas) ? (Vec3)hit.position : (Vec3?)null;

    public Npc Add(NpcBrain brain, float height)
    {
        var spawn = new Spawn { Position = brain.transform.position, Heading = brain.transform.eulerAngles.y, Height = height };
        Npc npc = npcs.Spawn(brain.typeName, ++lastId, spawn);
        brains.Add(lastId, brain);
        return npc;
    }

    public void Remove(Npc npc)
    {
        // A scene's objects are destroyed in no set order.
        if (npcs == null) return;
        brains.Remove(npc.Entity);
        npcs.Remove(npc.Entity);
    }

    private void Awake()
    {
        var sources = new Sources();
        foreach (TextAsset file in files) sources.Files.Add((file.name + ".xml", file.bytes));
        using var library = new Library(sources);
        foreach (Diagnostic warning in library.Warnings) Debug.LogWarning(warning);
        npcs = new Interpreter(library, seed: 1, GameSpace.Unity);
        npcs.Add(PlayerId, new Body(Role.Player) { Position = player.position, Height = 1.8f });
    }

    private void Update()
    {
        npcs.Place(PlayerId, player.position, player.eulerAngles.y);
        foreach (var (id, brain) in brains)
        {
            brain.UpdateCommand(npcs, Time.deltaTime);
            npcs.Place(id, brain.transform.position, brain.transform.eulerAngles.y);
        }
        foreach (Command command in npcs.Tick(Time.deltaTime, this)) brains[command.Entity].StartCommand(command);
        foreach (var (id, fault) in npcs.Faults()) Debug.LogWarning(fault, brains[id]);
    }

    private void OnDestroy()
    {
        npcs?.Dispose();
        npcs = null;
    }
}
