package air.agent;

import java.util.List;

/** The input of {@code mission.plan}. Front ends show it from the record of the call, so the tool keeps nothing. */
record Plan(List<Entry> entries) {

    record Entry(String content, Status status) {}

    enum Status {
        PENDING,
        IN_PROGRESS,
        COMPLETED
    }

    record Progress(long completed, int total) {}

    Progress progress() {
        return new Progress(
                entries.stream()
                        .filter(entry -> entry.status() == Status.COMPLETED)
                        .count(),
                entries.size());
    }
}
