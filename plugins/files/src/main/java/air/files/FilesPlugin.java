package air.files;

import air.files.changes.Observations;
import air.files.changes.Rollback;
import air.files.changes.Transaction;
import air.files.edit.EditTool;
import air.files.edit.WriteTool;
import air.files.patch.PatchTool;
import air.files.read.ReadTool;
import air.files.restore.RestoreCommand;
import air.files.restore.RestoreTool;
import air.files.search.GlobTool;
import air.files.search.GrepTool;
import air.files.search.ListTool;
import air.spi.AirPlugin;
import air.spi.Bindings;
import java.util.List;

/** Reads, searches, changes and restores files. */
public final class FilesPlugin extends AirPlugin {
    @Override
    public void bind(Bindings bindings) {
        bindings.tool(ReadTool.NAME, ReadTool.Input.class, new ReadTool());
        bindings.tool(EditTool.NAME, EditTool.Input.class, new EditTool());
        bindings.tool(WriteTool.NAME, WriteTool.Input.class, new WriteTool());
        bindings.tool(PatchTool.NAME, PatchTool.Input.class, new PatchTool());
        bindings.tool(ListTool.NAME, ListTool.Input.class, new ListTool());
        bindings.tool(GlobTool.NAME, GlobTool.Input.class, new GlobTool());
        bindings.tool(GrepTool.NAME, GrepTool.Input.class, new GrepTool());
        bindings.tool(RestoreTool.NAME, RestoreTool.Input.class, new RestoreTool());
        for (String scope : List.of("file", "time", "session")) {
            bindings.command("restore " + scope, RestoreCommand.Input.class, new RestoreCommand());
        }
        bindings.projection(Observations.OBSERVED, Observations.Observed.class, Observations::project);
        bindings.reconciler(Transaction.STARTED, Transaction.Started.class, Rollback::reconcile);
    }
}
