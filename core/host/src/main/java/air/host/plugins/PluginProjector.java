package air.host.plugins;

import static java.util.Objects.requireNonNull;

import air.host.events.Projector;
import air.host.events.Update;
import air.host.manifests.Manifest;
import air.host.manifests.TableDeclaration;
import air.host.registry.CoreProjector;
import air.host.store.ProjectedTables;
import air.host.store.Rejection;
import air.host.store.TableDefinition;
import air.spi.JsonBinding;
import air.spi.ProjectionRequest;
import air.spi.errors.AirException;
import air.spi.events.Event;
import air.spi.tables.Table;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Runs a plugin's projections, through a handle that writes its own tables and reads core's. */
final class PluginProjector implements Projector {

    private final Manifest manifest;
    private final Supplier<StartedPlugin> plugin;
    private final List<TableDefinition> tables;
    private final Set<String> types;

    PluginProjector(Manifest manifest, Supplier<StartedPlugin> plugin) {
        this.manifest = manifest;
        this.plugin = plugin;
        this.tables =
                manifest.tables().stream().map(TableDeclaration::definition).toList();
        this.types = manifest.projectedTypes();
    }

    @Override
    public String owner() {
        return manifest.id();
    }

    @Override
    public List<TableDefinition> tables() {
        return tables;
    }

    @Override
    public boolean projects(String eventType) {
        return types.contains(eventType);
    }

    @Override
    public void start() {
        requireNonNull(plugin.get());
    }

    @Override
    public Update plan(Event event) {
        return this::apply;
    }

    private void apply(Event event, ProjectedTables stored) {
        StartedPlugin started = plugin.get();
        try {
            started.call(() -> run(started.handlers().projectionOf(event.type()), event, stored, started.json()));
        } catch (Rejection rejection) {
            throw rejection;
        } catch (AirException e) {
            if (e.getCause() instanceof SQLException) {
                throw e; // The database failed, not the event.
            }
            throw new Rejection(
                    Rejection.Code.PROJECTION_FAILED, "projecting " + event.type() + ": " + e.getMessage(), e);
        }
    }

    private <P> Event run(
            Handlers.BoundProjection<P> projection, Event event, ProjectedTables stored, JsonBinding json) {
        var request = new Projecting<>(event, json.read(event.payload(), projection.payload()), stored, json);
        try {
            projection.handler().apply(request);
        } finally {
            request.open = false;
        }
        return event;
    }

    private final class Projecting<P> implements ProjectionRequest<P> {

        private final Event event;
        private final P payload;
        private final ProjectedTables stored;
        private final JsonBinding json;
        private volatile boolean open = true;

        Projecting(Event event, P payload, ProjectedTables stored, JsonBinding json) {
            this.event = event;
            this.payload = payload;
            this.stored = stored;
            this.json = json;
        }

        @Override
        public Event event() {
            return event;
        }

        @Override
        public P payload() {
            return payload;
        }

        @Override
        public Table table(String name) {
            boolean own = tables.stream().anyMatch(table -> table.name().equals(name));
            if (!own && !CoreProjector.hasTable(name)) {
                throw new IllegalArgumentException(name + " is neither a table of " + manifest.id() + " nor of core");
            }
            return new RecordTable(stored.get(name), own, json, () -> open);
        }
    }
}
