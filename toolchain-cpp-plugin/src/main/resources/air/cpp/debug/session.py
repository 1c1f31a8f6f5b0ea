"""Runs inside gdb. It carries out plan.json and writes trace.json, whose shapes are the records Plan and Trace."""

import contextlib
import json
import os
import signal
import sys

import gdb

sys.path.insert(0, os.getcwd())

import launch
import stacks
import strings
import waits

FAULTS = ["SIGSEGV", "SIGBUS", "SIGFPE", "SIGILL", "SIGABRT", "SIGSYS"]
MOST_THREADS = 200

SETTINGS = [
    "set auto-load safe-path $debugdir:$datadir/auto-load",
    "set auto-load gdb-scripts off",
    "set sysroot /",  # The default is reached through a process, which fails once that has ended.
    "set may-call-functions off",
    "set breakpoint pending on",
    "set max-value-size 16777216",
    "set print static-members off",
    "set print frame-arguments none",
    "set python print-stack none",
    # Every child is debugged too, since a test may be a script around the program that matters.
    "set detach-on-fork off",
    "set schedule-multiple on",
    "handle all nostop noprint pass",
    "handle SIGINT nostop noprint pass",
    "handle SIGSTOP stop nopass",
    "handle SIGPIPE " + " ".join(FAULTS) + " stop pass",
    "file /bin/sh",
]


class Breakpoint(gdb.Breakpoint):
    """Its place and condition reach gdb as values, never as parts of a command."""

    def __init__(self, wanted, session):
        super().__init__(**{key: wanted[key] for key in ("source", "line", "function") if key in wanted})
        self.session = session
        self.test = wanted.get("condition")
        self.state = {"location": wanted["text"], "resolved": False, "hits": 0}

    def stop(self):
        self.state["resolved"] = True
        in_wrapper = (gdb.current_progspace().filename or "").startswith(("/usr/bin/", "/bin/"))
        if in_wrapper and not self.session.reader.is_own(gdb.newest_frame()):
            return False
        try:
            wanted = self.test is None or bool(stacks.evaluate(self.test))
        except gdb.error as error:
            self.state["problem"] = "its condition failed: " + stacks.explain(error)
            return False
        if wanted:
            self.session.reached.append(self)
        return wanted


class Session:
    def __init__(self, plan):
        self.plan = plan
        self.reader = stacks.Reader(plan["root"], plan["expressions"])
        self.watch = waits.Watch(plan["seconds"])
        self.breakpoints = []
        self.reached = []
        self.signal = None
        self.signalled = {}  # By inferior: what it looked like at a signal that it may yet survive.
        self.child_crash = None
        self.trace = {"breakpoints": [], "hits": []}

    def run(self):
        os.environ.pop("DEBUGINFOD_URLS", None)
        script = launch.write_script(self.plan["launch"])
        os.environ["SHELL"] = "/bin/sh"  # For gdb's own use: the program's environment is copied already.
        strings.register()
        for setting in SETTINGS:
            gdb.execute(setting)
        try:
            gdb.execute("starti " + script)
        except gdb.error as error:
            return {"outcome": "untraceable", "problem": str(error)}
        for wanted in self.plan["breakpoints"]:
            self.add_breakpoint(wanted)
        gdb.events.stop.connect(self.on_stop)
        gdb.events.exited.connect(self.on_exit)
        gdb.events.new_thread.connect(self.on_change)
        gdb.events.breakpoint_modified.connect(self.on_change)
        self.on_change(None)
        self.watch.start()
        command = "continue"
        while "outcome" not in self.trace:
            self.signal = None
            if gdb.selected_thread() is None:
                live_threads()[0].switch()
            gdb.execute(command)
            command = self.look()
        return self.trace

    def add_breakpoint(self, wanted):
        try:
            self.breakpoints.append(Breakpoint(wanted, self))
            self.trace["breakpoints"].append(self.breakpoints[-1].state)
        except (gdb.error, RuntimeError) as error:
            state = {"location": wanted["text"], "resolved": False, "hits": 0, "problem": stacks.explain(error)}
            self.trace["breakpoints"].append(state)

    def on_change(self, _):
        self.watch.pids = [inferior.pid for inferior in gdb.inferiors() if inferior.pid]
        for breakpoint in self.breakpoints:
            breakpoint.state["resolved"] |= not breakpoint.pending

    def on_stop(self, event):
        if not isinstance(event, gdb.BreakpointEvent):
            self.signal = getattr(event, "stop_signal", "SIGTRAP")  # The one signal that gdb does not name.

    def on_exit(self, event):
        self.watch.pids = [pid for pid in self.watch.pids if pid != event.inferior.pid]
        code = getattr(event, "exit_code", None)
        seen = self.signalled.pop(event.inferior.num, None)
        # A handler that reports a fault and then exits with a failure has not survived it.
        faulted = seen and seen["signal"] != "SIGPIPE" and code != 0
        if event.inferior.num != 1:
            self.child_crash = seen if faulted else self.child_crash
        elif faulted or code is None:
            self.trace.update(seen if faulted else self.killed(seen), outcome="crashed")
        else:
            # gdb may tell of a wrapper's end before that of the child which caused it.
            unconfirmed = [seen for seen in self.signalled.values() if code and seen["signal"] != "SIGPIPE"]
            crash = unconfirmed[-1] if unconfirmed else self.child_crash
            self.trace.update(crash or {}, outcome="crashed" if crash else "exited", exit_code=code)

    @staticmethod
    def killed(seen):
        number = int(gdb.convenience_variable("_exitsignal") or 0)
        name = next((known.name for known in signal.Signals if known == number), f"signal {number}")
        return seen if seen and seen["signal"] == name else {"signal": name}

    def look(self):
        """Records what a stop shows, and returns the command that goes on from it."""
        thread = gdb.selected_thread()
        while self.reached:
            self.record_hit(self.reached.pop(0), thread)
        if self.signal == "SIGSTOP" and self.watch.verdict:
            self.trace.update(outcome=self.watch.verdict, threads=self.waiting_threads())
        elif self.signal not in (None, "SIGSTOP"):
            return self.record_signal(thread)
        return "continue"

    def record_hit(self, breakpoint, thread):
        breakpoint.state["hits"] += 1
        breakpoint.enabled = breakpoint.state["hits"] < self.plan["most_hits"]
        stack = self.reader.stack(thread, detailed=1, depth=30)
        self.trace["hits"].append({"breakpoint": breakpoint.state["location"], "stack": stack})

    def record_signal(self, thread):
        stack = self.reader.stack(thread, detailed=12)
        functions = [frame["function"] for frame in stack["frames"]]
        # doctest traps on a failed check, but only under a debugger.
        if self.signal == "SIGTRAP" and any(name.startswith("doctest::") for name in functions):
            return "continue"
        # A child that GoogleTest forks is meant to die.
        is_death_test = thread.inferior.num != 1 and is_fork(thread) and "testing::Test::Run()" in functions
        # A handler that aborts, or raises the signal again, says less than the fault before it.
        seen = {"signal": self.signal, **fault_address(self.signal)}
        earlier = self.signalled.get(thread.inferior.num)
        is_repeat = earlier and earlier["signal"] == self.signal and "address" in earlier and "address" not in seen
        is_echo = is_repeat or (earlier and "<signal handler called>" in functions)
        if not is_death_test and not is_echo:
            others = [other for other in live_threads() if other.inferior == thread.inferior and other != thread]
            seen["threads"] = [stack] + [self.reader.stack(other, detailed=1) for other in others[:MOST_THREADS]]
            self.signalled[thread.inferior.num] = seen
            thread.switch()
        return "signal SIGTRAP" if self.signal == "SIGTRAP" else "continue"

    def waiting_threads(self):
        threads = {thread.ptid[1]: thread for thread in live_threads()}
        described = []
        for tid in sorted(threads, key=lambda tid: tid not in self.watch.cycle)[:MOST_THREADS]:
            kind, other, _ = self.watch.waits.get(tid, waits.Wait("running", None, None))
            wait = {
                "kind": "running" if kind == "held" else kind,
                "thread": threads[other].global_num if other in threads else None,
                "circular": tid in self.watch.cycle,
            }
            with contextlib.suppress(gdb.error):  # It has just ended.
                described.append({**self.reader.stack(threads[tid], detailed=3), "waiting": wait})
        return described


def live_threads():
    threads = [thread for inferior in gdb.inferiors() for thread in inferior.threads() if not thread.is_exited()]
    return sorted(threads, key=lambda thread: thread.global_num)


def is_fork(thread):
    """Whether another of the processes runs the same program."""
    programs = [inferior.progspace.filename for inferior in gdb.inferiors() if inferior.pid]
    return programs.count(thread.inferior.progspace.filename) > 1


def fault_address(name):
    with contextlib.suppress(gdb.error):
        information = gdb.parse_and_eval("$_siginfo")
        if name in ("SIGSEGV", "SIGBUS") and 0 < int(information["si_code"]) < 128:  # Otherwise there is none.
            address = int(information["_sifields"]["_sigfault"]["si_addr"])
            stack_end = int(gdb.newest_frame().read_register("sp"))
            return {"address": hex(address), "overflow": abs(address - stack_end) < 65536}
    return {}


def main():
    with open("plan.json", encoding="utf-8") as file:
        session = Session(json.load(file))
    try:
        trace = session.run()
    except Exception as error:
        trace = {"outcome": "failed", "problem": str(error)}
    with open("trace.json", "w", encoding="utf-8", errors="replace") as file:
        json.dump(trace, file, ensure_ascii=False)


main()
