package air.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersionTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c++ (Debian 12.2.0-14+deb12u1) 12.2.0             | 12.2.0
            x86_64-linux-gnu-g++-8 (crosstool-NG 1.25.0) 8.5.0 | 8.5.0
            Apple clang version 15.0.0 (clang-1500.3.9.4)     | 15.0.0
            GNU Make 4.3                                      | 4.3
            1.11.1.git.kitware.jobserver-1                    | 1.11.1
            cmake version 3.28.0-rc2                          | 3.28.0
            go version go1.21.0 linux/amd64                   | 1.21.0
            This is perl 5, version 36, subversion 0 (v5.36.0) | 5.36.0
            openjdk version "21" 2023-09-19                   | 21
            less 590 (GNU regular expressions)                | 590
            usage: sha256sum [FILE]                           |
            """)
    void isFoundInWhatProgramsPrint(String output, String version) {
        assertThat(Version.in(output).map(Version::text).orElse(null)).isEqualTo(version);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            4.3,        >=3,        true
            3,          >=3,        true
            3.9.6,      >=3.20,     false
            3.20,       >= 3.20,    true
            1.11.1,     >=1.2 & <2, true
            2.0,        >=1.2 & <2, false
            1.99999999999999999999, >=1.2, true
            2023.01.4.7, >=2023.1,  true
            """)
    void isComparedByItsNumbers(String version, String range, boolean fits) {
        assertThat(new Version(version).isIn(range)).isEqualTo(fits);
    }
}
