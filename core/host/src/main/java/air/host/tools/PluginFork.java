package air.host.tools;

import air.host.events.Rights;
import air.host.json.Json;
import air.host.json.Lazy;
import air.host.permissions.Profile;
import air.host.plugins.StartedPlugin;
import air.host.sessions.Producer;
import air.host.sessions.Session;
import air.spi.Fork;
import air.spi.events.Event;
import air.spi.events.EventSource;
import air.spi.tools.Cancellation;
import air.spi.tools.Mandate;
import java.util.function.Supplier;

/** A request of one plugin that has not been opened yet. */
record PluginFork(ToolRunner runner, StartedPlugin plugin, Call call) implements Fork {

    @Override
    public Fork inSession(String id) {
        return in(() -> runner.services().sessionForWork(id));
    }

    @Override
    public Fork inNewSession(String title) {
        return in(() -> runner.services().sessions().create(title));
    }

    @Override
    public Fork as(EventSource source) {
        if (source.kind() == EventSource.Kind.SYSTEM || source.kind() == EventSource.Kind.TOOL) {
            throw new IllegalArgumentException("only the host speaks as " + Json.word(source.kind()));
        }
        return with(call.handedTo(producer -> producer.speakingAs(source)));
    }

    @Override
    public Fork under(Mandate mandate) {
        return with(call.under(mandate));
    }

    @Override
    public Fork withProfile(String profile) {
        return with(call.with(call.authority().choosing(Profile.named(profile))));
    }

    @Override
    public Fork cancelledBy(Cancellation cancellation) {
        return with(new Call(call.author(), call.workingRoot(), cancellation, call.authority()));
    }

    @Override
    public Opened open() {
        return new Powerless(runner, plugin, call);
    }

    /** In another session the plugin is the front end. */
    private Fork in(Supplier<Session> session) {
        String id = plugin.manifest().id();
        Supplier<Producer> author = Lazy.of(() -> {
            runner.services().recover(call.cancellation());
            Producer user = Producer.user(session.get(), id, Event.Origin.HOST);
            runner.services().beginWork(Call.of(user, call.cancellation()), id);
            return new Producer(user.session(), Rights.ofPlugin(id), user.source(), user.route(), null, user.origin());
        });
        return with(new Call(author, call.workingRoot(), call.cancellation(), call.authority()));
    }

    private Fork with(Call changed) {
        return new PluginFork(runner, plugin, changed);
    }
}
