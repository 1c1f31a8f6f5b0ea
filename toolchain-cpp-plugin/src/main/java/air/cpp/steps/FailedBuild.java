package air.cpp.steps;

import air.spi.verification.Verification;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Remembers that a folder's programs may be older than the sources, from a failure until a whole build has passed. */
record FailedBuild(Job job) {
    /** Runs a build. It is marked beforehand, so that one which is killed counts too. */
    Verification around(Job.Work build) throws IOException {
        boolean failedBefore = Files.exists(file());
        mark();
        Verification result = build.run(job);
        if (!result.failed() && (!failedBefore || job.options().partialTarget() == null)) {
            Files.deleteIfExists(file());
        }
        return result;
    }

    void mark() throws IOException {
        if (Files.isDirectory(job.folder().path())) {
            Files.writeString(file(), "");
        }
    }

    /** In a check, the tests follow a build that has just passed. */
    Verification qualify(Verification tests) {
        return FolderLock.isCallers(job.folder()) || !Files.exists(file())
                ? tests
                : tests.withLimits(
                                List.of(
                                        "a build failed and no whole one has passed since, so tests may have run programs that are out of date"))
                        .withNotes(List.of(
                                "This says nothing of the sources as they are. `air check` builds them first."));
    }

    private Path file() {
        return job.folder().path().resolve("air-build-failed");
    }
}
