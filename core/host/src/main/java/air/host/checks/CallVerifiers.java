package air.host.checks;

import air.host.json.Json;
import air.host.manifests.ToolDeclaration;
import air.host.plugins.Catalog;
import air.host.tools.Call;
import air.host.verification.Tree;
import air.host.verification.TreeReader;
import air.spi.tools.ToolCall;
import air.spi.verification.Snapshot;
import air.spi.verification.Verifiers;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.List;

/** The tree and the verifiers of one call's working root. */
public record CallVerifiers(Catalog catalog, TreeReader trees, Call call) implements Verifiers {

    @Override
    public Snapshot snapshot() {
        Tree tree = trees.read(call.workingRoot(), call.cancellation());
        return new Tree(tree.root(), Collections.unmodifiableSortedMap(tree.hashes()));
    }

    @Override
    public List<ToolCall> applicable(boolean allowNoTests) {
        ObjectNode options = allowNoTests ? Json.object().put(ToolDeclaration.ALLOW_NO_TESTS, true) : Json.object();
        return Coverage.of(catalog, call.workingRoot()).requireWhole().verifiers().stream()
                .map(tool -> Checks.callOf(tool, options))
                .toList();
    }
}
