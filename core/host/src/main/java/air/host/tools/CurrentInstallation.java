package air.host.tools;

import air.spi.capabilities.Contribution;
import air.spi.capabilities.Installation;
import air.spi.capabilities.InstalledCapability;
import java.util.List;

/** What is installed, at the moment of each question. */
record CurrentInstallation(ToolServices services) implements Installation {

    @Override
    public List<InstalledCapability> capabilities() {
        return List.copyOf(services.catalog().installed());
    }

    @Override
    public List<Contribution> contributions(String point) {
        return services.catalog().contributions(point);
    }

    @Override
    public boolean refresh() {
        return services.refresh();
    }
}
