package air.spi.tools;

/** A lock between processes. The system frees it if its process dies. */
public interface Lock extends AutoCloseable {
    /** Frees it. */
    @Override
    void close();
}
