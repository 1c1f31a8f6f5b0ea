package air.workspace;

import air.spi.AirPlugin;
import air.spi.Bindings;
import com.fasterxml.jackson.databind.node.ObjectNode;

/** Projects the life of each workspace into the table {@code workspaces}. */
public final class WorkspacePlugin extends AirPlugin {
    @Override
    public void bind(Bindings bindings) {
        bindings.projection("workspace.created", WorkspaceTable.Created.class, WorkspaceTable::create);
        bindings.projection("workspace.merge.started", ObjectNode.class, WorkspaceTable::startMerge);
        bindings.projection("workspace.merge.completed", ObjectNode.class, WorkspaceTable::completeMerge);
        bindings.projection("workspace.merge.conflicted", ObjectNode.class, WorkspaceTable::noteConflict);
        bindings.projection("workspace.cleaned", ObjectNode.class, WorkspaceTable::clean);
    }
}
