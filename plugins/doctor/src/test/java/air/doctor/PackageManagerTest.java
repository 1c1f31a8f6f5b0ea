package air.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackageManagerTest {
    private static final Map<String, String> PACKAGES =
            Map.of("apt", "g++", "dnf", "gcc-c++ make", "pacman", "gcc", "apk", "a;b", "brew", "gcc");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            apt-get sudo | true  | apt-get install -y g++              | apt-get install g++
            apt-get sudo | false | sudo -n apt-get install -y g++      | sudo apt-get install g++
            dnf sudo     | false | sudo -n dnf install -y gcc-c++ make | sudo dnf install gcc-c++ make
            pacman       | true  | pacman -S --noconfirm gcc           | pacman -S gcc
            apk          | true  | apk add 'a;b'                       | apk add 'a;b'
            brew sudo    | false | brew install gcc                    | brew install gcc
            apt-get brew | false | brew install gcc                    | brew install gcc
            apt-get      | false |                                     |
            sudo         | true  |                                     |
            """)
    void usesOnlyWhatThisUserHas(String onPath, boolean root, String unattended, String typed) {
        assertThat(PackageManager.toInstall(PACKAGES, List.of(onPath.split(" "))::contains, root)
                        .orElse(null))
                .isEqualTo(unattended == null ? null : new Fix(unattended, typed));
    }
}
