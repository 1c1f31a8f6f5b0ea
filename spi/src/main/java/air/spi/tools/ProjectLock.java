package air.spi.tools;

/** The project's one lock. The system frees it if its process dies. */
public interface ProjectLock extends AutoCloseable {
    /** Frees it. */
    @Override
    void close();
}
