package air.spi;

/** One run of a health check. It offers nothing that has effects. */
public interface HealthRequest extends Surroundings {}
