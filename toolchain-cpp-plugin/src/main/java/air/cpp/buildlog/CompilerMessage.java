package air.cpp.buildlog;

import air.cpp.diagnostics.Fault;
import air.cpp.diagnostics.Place;
import air.spi.evidence.Diagnostic.Severity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An error or a warning with all that the compiler said around it, folded into one fault at the project's own line. */
final class CompilerMessage {
    private static final int MOST_NOTES = 12;
    private static final int MOST_LIBRARY_NOTES = 2;
    private static final String REASON_FOLLOWS = "template argument deduction/substitution failed:";
    private static final Pattern OPTION = Pattern.compile("(?<text>.*) \\[(?:-Werror,)?(?<option>-[Wf][^\\] ]+)]");
    private static final Pattern LEADS_HERE =
            Pattern.compile("in expansion of macro .*|.*(?:requested|required) here|in call to .*");

    private final Severity severity;
    private final String toolchain;
    private final Remark headline;
    private final CompilerContext.Snapshot context;
    private final List<Remark> notes = new ArrayList<>();
    private @Nullable Place earlierCause;
    private int libraryNotes;
    private boolean inLibraryCandidate;
    private boolean awaitsReason;

    CompilerMessage(Severity severity, String toolchain, Remark headline, CompilerContext.Snapshot context) {
        this.severity = severity;
        this.toolchain = toolchain;
        this.headline = headline;
        this.context = context;
    }

    /** Clang leaves out a backtrace that is the same as that of the message before. */
    void follow(CompilerMessage earlier) {
        Place here = headline.place();
        Place there = earlier.headline.place();
        if (here != null && there != null && here.file().equals(there.file())) {
            earlierCause = earlier.causeInProject().orElse(null);
        }
    }

    /** Whether the next message tells why a candidate was rejected, which GCC may print as an error of its own. */
    boolean awaitsReason() {
        return awaitsReason;
    }

    void add(Remark note) {
        awaitsReason = note.text().equals(REASON_FOLLOWS);
        // GCC prints why it rejected a library's candidate at the project's call, and there can be dozens.
        inLibraryCandidate = note.text().startsWith("candidate") ? !note.isInProject() : inLibraryCandidate;
        boolean aboutProject = note.isInProject() && !inLibraryCandidate;
        if (!awaitsReason && (aboutProject ? notes.size() < MOST_NOTES : libraryNotes++ < MOST_LIBRARY_NOTES)) {
            notes.add(note);
        }
    }

    Fault toFault() {
        Matcher option = OPTION.matcher(headline.text());
        Fault fault = option.matches()
                ? new Fault(severity, toolchain, option.group("text"))
                        .code(option.group("option").replace("-Werror=", "-W"))
                : new Fault(severity, toolchain, headline.text());
        Optional<Place> cause =
                headline.place() == null || headline.isInProject() ? Optional.empty() : causeInProject();
        Stream<Remark> remarks = cause.isPresent() ? pointAt(cause.get(), fault) : leaveInPlace(fault);
        remarks.forEach(remark -> fault.note(remark.text(), remark.place()));
        return fault;
    }

    /** The project's line that led into the library where the compiler stopped. */
    private Optional<Place> causeInProject() {
        Stream<Remark> leads = notes.stream()
                .filter(note ->
                        note.isInProject() && LEADS_HERE.matcher(note.text()).matches());
        return Stream.concat(context.frames().stream(), leads)
                .map(Remark::place)
                .filter(Objects::nonNull)
                .findFirst()
                .or(() -> Optional.ofNullable(earlierCause))
                .or(() -> Optional.ofNullable(context.lastInclude()));
    }

    private Stream<Remark> pointAt(Place cause, Fault fault) {
        fault.at(cause);
        Optional<Remark> called = Optional.ofNullable(context.libraryEntry()).or(context::instantiation);
        Stream<Remark> inLibrary =
                Stream.concat(called.stream(), Stream.of(new Remark("reported here", headline.place())));
        Stream<Remark> inProject = Stream.concat(context.frames().stream(), notes.stream())
                .filter(remark -> remark.isInProject() && !cause.equals(remark.place()));
        return Stream.concat(inLibrary, inProject);
    }

    private Stream<Remark> leaveInPlace(Fault fault) {
        // A template's arguments are those of whichever use came first, so they are no part of the fault.
        fault.at(headline.place()).within(context.scope().replaceFirst(" \\[with .*", ""));
        return Stream.of(context.instantiation().stream().toList(), context.frames(), notes, context.includes())
                .flatMap(List::stream);
    }
}
