package air.cpp.debug;

import air.cpp.diagnostics.LogLines;
import air.spi.artifacts.Artifact;
import air.spi.evidence.Diagnostic;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells a finding in plain text: briefly for a reader, and whole for the artifact. */
final class Narrative {
    private static final int STACKS_LENGTH = 2000;
    private static final int HITS_LENGTH = 1600;
    private static final int REMARKS_LENGTH = 900;
    private static final int OUTPUT_LENGTH = 600;
    private static final int LONGEST_LINE = 400;
    private static final int FRAMES_WITH_LOCALS = 2;
    private static final int MOST_LOCALS = 6;
    private static final int LONGEST_LOCAL = 140;

    private Narrative() {}

    static String brief(Finding finding, List<String> notes, Artifact whole) {
        var lines = new ArrayList<>(List.of(finding.headline()));
        Stream<String> reports = finding.output().diagnostics().stream().flatMap(Narrative::report);
        lines.addAll(within(REMARKS_LENGTH, reports));
        lines.addAll(within(STACKS_LENGTH, threads(finding)));
        lines.addAll(within(HITS_LENGTH, finding.trace().hits().stream().flatMap(Narrative::hit)));
        if (!finding.output().lastLines().isEmpty()
                && finding.output().diagnostics().isEmpty()) {
            lines.add("Its last output:");
            lines.addAll(
                    within(OUTPUT_LENGTH, finding.output().lastLines().stream().map(line -> "  " + line)));
        }
        lines.addAll(within(REMARKS_LENGTH, notes.stream()));
        if (!finding.threads().isEmpty() || !finding.trace().hits().isEmpty()) {
            lines.add("Whole stacks: air artifact cat " + whole.id());
        }
        return String.join("\n", lines);
    }

    static String whole(Finding finding) {
        var lines = new ArrayList<>(List.of(finding.headline()));
        for (CallStack stack : finding.threads()) {
            lines.add("\n" + title(List.of(stack)));
            lines.addAll(allCalls(stack));
            if (stack.deeper()) {
                lines.add("  and further frames");
            }
        }
        for (Trace.Hit hit : finding.trace().hits()) {
            lines.add("\nBreakpoint " + hit.breakpoint() + ", thread "
                    + hit.stack().id() + ":");
            lines.addAll(allCalls(hit.stack()));
        }
        return String.join("\n", lines) + "\n";
    }

    private static Stream<String> report(Diagnostic report) {
        return Stream.concat(
                Stream.of(place(report.file(), report.line()) + report.message()),
                report.notes().stream().map(note -> "  " + place(note.file(), note.line()) + note.message()));
    }

    private static String place(@Nullable String file, @Nullable Integer line) {
        return file == null ? "" : file + (line == null ? "" : ":" + line) + ": ";
    }

    /** The thread to blame in detail, then the others, with those that do the same at the same place told once. */
    private static Stream<String> threads(Finding finding) {
        var alike = new LinkedHashMap<String, List<CallStack>>();
        for (CallStack stack : finding.threads()) {
            String key = !finding.hung() && alike.isEmpty()
                    ? "crashed"
                    : stack.activity()
                            + stack.frames().stream().map(Frame::where).toList();
            alike.computeIfAbsent(key, first -> new ArrayList<>()).add(stack);
        }
        var lines = new ArrayList<String>();
        for (List<CallStack> group : alike.values()) {
            CallStack stack = group.get(0).brief();
            boolean blamed = lines.isEmpty();
            lines.add(title(group));
            List<Frame> frames = stack.own().isEmpty() ? stack.frames().subList(0, 1) : stack.own();
            lines.addAll(
                    blamed
                            ? calls(stack, finding.hung() ? 1 : FRAMES_WITH_LOCALS)
                            : calls(stack.with(frames.stream().limit(3).toList()), 0));
            if (blamed && stack.deeper()) {
                lines.add("  and further frames");
            }
        }
        return lines.stream();
    }

    private static String title(List<CallStack> group) {
        CallStack first = group.get(0);
        String others = group.size() == 1 ? "" : " (and " + (group.size() - 1) + " more like it)";
        return ("Thread " + first.id() + others + " " + first.activity()).strip() + ":";
    }

    /** With expressions, only they are told. */
    private static Stream<String> hit(Trace.Hit hit) {
        CallStack stack = hit.stack().brief();
        Frame frame = stack.frames().get(0);
        List<Value> values = stack.values().isEmpty()
                ? frame.locals().stream().limit(MOST_LOCALS).toList()
                : stack.values();
        return Stream.concat(
                Stream.of("Stopped in " + frame.call() + " " + frame.where()),
                values.stream().map(value -> "  " + value));
    }

    /** The first few frames have their first few locals. */
    private static List<String> calls(CallStack stack, int withLocals) {
        return calls(
                stack,
                (index, frame) -> frame.locals().stream()
                        .limit(index < withLocals ? MOST_LOCALS : 0)
                        .map(local -> LogLines.abbreviate(local.toString(), LONGEST_LOCAL)));
    }

    private static List<String> allCalls(CallStack stack) {
        return calls(stack, (index, frame) -> frame.locals().stream().map(Value::toString));
    }

    private static List<String> calls(CallStack stack, BiFunction<Integer, Frame, Stream<String>> locals) {
        var lines = new ArrayList<String>();
        stack.values().forEach(value -> lines.add("  " + value));
        for (int i = 0; i < stack.frames().size(); i++) {
            Frame frame = stack.frames().get(i);
            if (i > 0 && frame.level() < stack.frames().get(i - 1).level()) {
                lines.add("  Within #" + stack.frames().get(0).level() + ", outside the project:");
            }
            lines.add("  #" + frame.level() + " " + frame.call() + " " + frame.where());
            locals.apply(i, frame).forEach(local -> lines.add("       " + local));
        }
        return lines;
    }

    private static List<String> within(int length, Stream<String> lines) {
        var kept = new ArrayList<String>();
        int left = length;
        for (String line :
                lines.map(whole -> LogLines.abbreviate(whole, LONGEST_LINE)).toList()) {
            left -= line.length() + 1;
            if (left < 0) {
                kept.add("  ...");
                break;
            }
            kept.add(line);
        }
        return kept;
    }
}
