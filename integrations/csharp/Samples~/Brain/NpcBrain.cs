using NpcType;
using UnityEngine;
using UnityEngine.AI;

/// <summary>Drives a NavMeshAgent from an NPC's commands. It moves and turns; animation and attacks are left to the game.</summary>
[RequireComponent(typeof(NavMeshAgent))]
public sealed class NpcBrain : MonoBehaviour
{
    public NpcDirector director;
    public string typeName = "Wanderer";

    private NavMeshAgent agent;
    private Command? activeCommand;
    private double elapsed;

    /// <summary>For the game's own code: <c>brain.Npc.Perceive(Perception.Damage(0, 10))</c>.</summary>
    public Npc Npc { get; private set; }

    public void StartCommand(in Command command)
    {
        if (command.Action == ActionKind.Teleport) agent.Warp(command.Point);
        if (command.Ticket == null) return;
        activeCommand = command.Action == ActionKind.Cancel ? null : command;
        elapsed = 0;
        if (command.Action != ActionKind.MoveTo)
        {
            agent.ResetPath();
            return;
        }
        agent.speed = command.Speed;
        agent.stoppingDistance = command.Range;
        agent.SetDestination(command.Point);
    }

    public void UpdateCommand(Interpreter npcs, float seconds)
    {
        if (activeCommand is not Command command) return;
        elapsed += seconds;
        // A command with a duration ends by itself, and needs no answer.
        if (elapsed > command.Duration) activeCommand = null;
        else if (StepCommand(command, seconds) is Outcome outcome)
        {
            npcs.Finish(command.Ticket.Value, outcome);
            agent.ResetPath();
            activeCommand = null;
        }
    }

    private Outcome? StepCommand(in Command command, float seconds)
    {
        switch (command.Action)
        {
            case ActionKind.MoveTo:
                if (agent.pathPending) return null;
                if (agent.pathStatus == NavMeshPathStatus.PathInvalid) return Outcome.NoPath;
                if (agent.remainingDistance > command.Range + 0.05f) return null;
                return agent.pathStatus == NavMeshPathStatus.PathPartial ? Outcome.ShortOfGoal : Outcome.Done;
            case ActionKind.Advance:
                Vector3 step = transform.forward * (command.Speed * seconds);
                if (agent.Raycast(transform.position + step, out _)) return Outcome.Blocked;
                agent.Move(step);
                transform.Rotate(0, command.TurnRate * seconds, 0);
                return null;
            case ActionKind.Face:
                float heading = Mathf.MoveTowardsAngle(transform.eulerAngles.y, command.Heading, command.TurnRate * seconds);
                transform.eulerAngles = new Vector3(0, heading, 0);
                return Mathf.Abs(Mathf.DeltaAngle(heading, command.Heading)) < 0.1f ? Outcome.Done : null;
            case ActionKind.Attack:
                return null;
            case ActionKind.Animate:
                return elapsed > 1 ? Outcome.Done : null;
            default:
                return command.Duration == null ? Outcome.Refused : null;
        }
    }

    private void Start()
    {
        agent = GetComponent<NavMeshAgent>();
        Npc = director.Add(this, agent.height);
    }

    private void OnDestroy()
    {
        if (Npc != default) director.Remove(Npc);
    }
}
