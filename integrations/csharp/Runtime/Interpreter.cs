#nullable enable
using System;
using static NpcType.Native;

namespace NpcType
{
    /// <summary>
    /// Runs NPCs. Each frame, tell it what moved and what NPCs perceive, call <see cref="Tick"/>, and carry out the
    /// commands. One thread can use it at a time. A refused call throws <see cref="NpcTypeException"/>.
    /// </summary>
    public sealed unsafe partial class Interpreter : IDisposable
    {
        private readonly InterpreterHandle handle;
        private readonly CommandBuffer commands;
        private readonly WorldCallbacks worldCallbacks = new WorldCallbacks();

        /// <param name="library">The types to run.</param>
        /// <param name="seed">The same library, seed and calls give the same commands.</param>
        /// <param name="space">The game's axes and units.</param>
        /// <param name="threads">With more than 1, world callbacks run on all of them concurrently, which Unity's API forbids.</param>
        public Interpreter(Library library, ulong seed, GameSpace? space = null, int threads = 1) : this(Create(library, seed, space, threads)) { }

        private Interpreter(npctype_interpreter* npcs)
        {
            handle = new InterpreterHandle(npcs);
            commands = new CommandBuffer(this);
        }

        /// <summary>The commands of the last tick, even if a world callback threw an exception in it.</summary>
        public ArraySegment<Command> Commands => commands.Commands;

        /// <summary>The sum of all ticks, in seconds.</summary>
        public double Time
        {
            get
            {
                using var call = Begin();
                double seconds;
                Check(npctype_get_time(call.Npcs, &seconds));
                return seconds;
            }
        }

        /// <summary>The game clock. Months and days count from 1.</summary>
        public (int Year, int Month, int Day, int Hour, int Minute) Date
        {
            get
            {
                using var call = Begin();
                npctype_date date;
                Check(npctype_get_date(call.Npcs, &date));
                return (date.year, (int)date.month, (int)date.day, (int)date.hour, (int)date.minute);
            }
        }

        /// <summary>The state that is declared with <c>scope="world"</c>.</summary>
        public Group Director => new Group(this, null);

        /// <summary>The shared state of the group <paramref name="name"/>.</summary>
        public Group Group(string name) => new Group(this, name ?? throw new ArgumentNullException(nameof(name)));

        /// <summary>The NPC with an <paramref name="id"/> that the game has stored, for example in its own save.</summary>
        public Npc Npc(ulong id) => new Npc(this, id);

        /// <summary>Every NPC, dead or alive.</summary>
        public Npc[] Npcs()
        {
            using var call = Begin();
            ulong* ids;
            nuint count;
            Check(npctype_get_npcs(call.Npcs, &ids, &count));
            return WrapNpcs(ids, count);
        }

        /// <summary>The NPCs whose owner, leader or group a script changed in the last tick. An empty result allocates nothing.</summary>
        public Npc[] ChangedTies()
        {
            using var call = Begin();
            ulong* ids;
            nuint count;
            Check(npctype_get_changed_ties(call.Npcs, &ids, &count));
            return WrapNpcs(ids, count);
        }

        /// <summary>Every group that has members, or that the game has written to.</summary>
        public Group[] Groups()
        {
            using var call = Begin();
            npctype_names names;
            Check(npctype_get_groups(call.Npcs, &names));
            return Array.ConvertAll(Strings.InternAll(names), Group);
        }

        /// <summary>
        /// Deletes a group with its home, memories, buffers and shared state. Its members stay in the world, in no group.
        /// An unknown <paramref name="name"/> is ignored.
        /// </summary>
        public void RemoveGroup(string name)
        {
            using var call = Begin();
            Check(npctype_remove_group(call.Npcs, call.CopyString(name ?? throw new ArgumentNullException(nameof(name)))));
        }

        /// <summary>
        /// Advances every NPC and returns the commands, which the next tick overwrites. If a world callback throws, the tick
        /// completes with that callback's default result, and the first exception is then rethrown from here.
        /// </summary>
        public ArraySegment<Command> Tick(double seconds, IWorld? world = null)
        {
            using var call = Begin();
            npctype_world callbacks = worldCallbacks.Begin(world);
            try
            {
                npctype_command* items;
                nuint count;
                Check(npctype_tick(call.Npcs, seconds, &callbacks, &items, &count));
                commands.Fill(items, count);
            }
            finally
            {
                worldCallbacks.End();
            }
            return Commands;
        }

        /// <summary>Answers a command. A second answer, or one after it was cancelled or given another goal, is ignored.</summary>
        public void Finish(Ticket ticket, Outcome outcome = Outcome.Done)
        {
            using var call = Begin();
            Check(npctype_finish(call.Npcs, ticket.Raw, outcome));
        }

        /// <summary>Answers that the body has stopped before a labelled step of its path, such as a closed door.</summary>
        public void FinishAtStep(Ticket ticket, string label, ulong entity)
        {
            using var call = Begin();
            Check(npctype_finish_at_step(call.Npcs, ticket.Raw, call.CopyString(label), entity));
        }

        /// <summary>The commands whose tickets are open, to start again after a restore or an import.</summary>
        public Command[] PendingCommands()
        {
            using var call = Begin();
            npctype_command* items;
            nuint count;
            Check(npctype_get_pending_commands(call.Npcs, &items, &count));
            var buffer = new CommandBuffer(this);
            buffer.Fill(items, count);
            return buffer.Commands.ToArray();
        }

        /// <summary>Cancels and fails any command that is not finished within <paramref name="seconds"/>. The default, 0, disables the timeout.</summary>
        public void SetCommandTimeout(double seconds)
        {
            using var call = Begin();
            Check(npctype_set_command_timeout(call.Npcs, seconds));
        }

        /// <summary>Limits the sight and wall queries, and the path queries, of one tick. Deferred queries are served in turn.</summary>
        public void SetBudget(uint? rays = null, uint? paths = null)
        {
            using var call = Begin();
            Check(npctype_set_budget(call.Npcs, rays ?? uint.MaxValue, paths ?? uint.MaxValue));
        }

        /// <summary>Sets the game clock, and how many seconds a minute of it lasts.</summary>
        public void SetClock(GameCalendar calendar, (int Year, int Month, int Day, int Hour, int Minute) date, double minuteLength)
        {
            using var call = Begin();
            var raw = unchecked(new npctype_date { year = date.Year, month = (uint)date.Month, day = (uint)date.Day, hour = (uint)date.Hour, minute = (uint)date.Minute });
            Check(npctype_set_clock(call.Npcs, calendar, raw, minuteLength));
        }

        /// <summary>
        /// The script errors of the last tick, and the entries that full lists dropped in it. Log them. <c>Entity</c> is the
        /// NPC that reported the fault. If a dropped entry refers to an entity, <c>Message</c> ends with that id, as in
        /// "(entity 42)". An empty result allocates nothing.
        /// </summary>
        public (ulong Entity, string Message)[] Faults()
        {
            using var call = Begin();
            npctype_fault* items;
            nuint count;
            Check(npctype_get_faults(call.Npcs, &items, &count));
            var faults = count == 0 ? Array.Empty<(ulong, string)>() : new (ulong, string)[count];
            for (int i = 0; i < faults.Length; i++) faults[i] = (items[i].entity, Strings.Copy(items[i].message)!);
            return faults;
        }

        /// <summary>While tracing is on, NPCs remember causes and refusals for <see cref="Npc.Explain"/>.</summary>
        public void SetTracing(bool on)
        {
            using var call = Begin();
            Check(npctype_set_tracing(call.Npcs, on));
        }

        /// <summary>
        /// Turns the skipping of idle work on, the default, or off. Off is far slower and gives the same commands, so use it
        /// only to rule out a defect in the interpreter. A save keeps the setting.
        /// </summary>
        public void SetSkipping(bool on)
        {
            using var call = Begin();
            Check(npctype_set_skipping(call.Npcs, on));
        }

        public void Dispose() => handle.Dispose();

        internal Call Begin() => new Call(handle);

        internal string Explain(ulong npc, IWorld? world)
        {
            using var call = Begin();
            npctype_world callbacks = worldCallbacks.Begin(world);
            try
            {
                byte* text;
                Check(npctype_explain(call.Npcs, npc, &callbacks, &text));
                return Strings.Copy(text)!;
            }
            finally
            {
                worldCallbacks.End();
            }
        }

        private Npc[] WrapNpcs(ulong* ids, nuint count)
        {
            Npc[] wrapped = count == 0 ? Array.Empty<Npc>() : new Npc[count];
            for (int i = 0; i < wrapped.Length; i++) wrapped[i] = new Npc(this, ids[i]);
            return wrapped;
        }

        private static npctype_interpreter* Create(Library library, ulong seed, GameSpace? space, int threads)
        {
            using var call = new Call(library.Handle);
            npctype_interpreter_def def;
            npctype_init_interpreter_def(&def, (uint)sizeof(npctype_interpreter_def));
            def.seed = seed;
            def.space = space?.Raw ?? def.space;
            def.threads = unchecked((uint)threads);
            npctype_interpreter* npcs;
            Check(npctype_create(call.Library, &def, &npcs));
            return npcs;
        }
    }
}
