package air.scan;

import java.io.IOException;
import java.util.Comparator;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The steps of a walk that are still to be taken. The deepest comes first, so what waits grows with the tree's depth, and
 * not with the size of its folders.
 */
final class Agenda {

    private final PriorityQueue<Step> waiting =
            new PriorityQueue<>(Comparator.comparingInt(Step::depth).reversed());
    private int unfinished;
    private boolean abandoned;

    /** To enter a subfolder, or without one to read the folder's next batch. Whoever takes it closes the folder. */
    record Step(Folder folder, @Nullable Entry subfolder, int depth) {}

    synchronized void add(Folder folder, @Nullable Entry subfolder) {
        if (!abandoned) {
            waiting.add(new Step(folder.share(), subfolder, folder.depth() + (subfolder == null ? 0 : 1)));
            unfinished++;
            notifyAll();
        }
    }

    /** Waits for a step, and gives null once there will be no more. */
    synchronized @Nullable Step take() throws InterruptedException {
        while (waiting.isEmpty() && unfinished > 0) {
            wait();
        }
        return waiting.poll();
    }

    synchronized void finishedOne() {
        if (--unfinished == 0) {
            notifyAll();
        }
    }

    /** Drops the steps that wait, and those that are added later. */
    synchronized void abandon() throws IOException {
        abandoned = true;
        for (Step step = waiting.poll(); step != null; step = waiting.poll()) {
            finishedOne();
            step.folder().close();
        }
    }
}
