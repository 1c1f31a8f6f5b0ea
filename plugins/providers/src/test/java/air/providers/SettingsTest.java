package air.providers;

import static air.providers.Client.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import air.engine.api.ModelName;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here makes a request. */
class SettingsTest {
    private final Map<String, String> variables = new HashMap<>(Map.of("OPENAI_BASE_URL", "http://127.0.0.1:1/v1/"));

    @Test
    void aKeyIsOptionalOnlyAtAnAddressOfTheUsers() {
        assertThat(endpoint("{}", "openai/m").key()).isNull();
        assertThat(endpoint("{}", "openai/m").url()).hasToString("http://127.0.0.1:1/v1/chat/completions");
        assertThatThrownBy(() -> find(new MessagesApi(), "{}", "anthropic/m"))
                .hasMessage("anthropic/m needs a key: set ANTHROPIC_API_KEY");
    }

    @Test
    void anEntryGetsNoKeyButItsOwn() {
        variables.putAll(Map.of("OPENAI_API_KEY", "theirs", "OWN_KEY", " own\r\n"));

        assertThat(endpoint("{'local':{'base_url':'http://127.0.0.1:2'}}", "local/m")
                        .key())
                .isNull();
        assertThat(endpoint("{'local':{'base_url':'http://127.0.0.1:2','api_key_variable':'OWN_KEY'}}", "local/m")
                        .key())
                .isEqualTo("own");
    }

    @Test
    void anEntryIsServedByItsApiAlone() {
        String section = "{'local':{'api':'anthropic','base_url':'http://127.0.0.1:2'}}";

        assertThat(find(new MessagesApi(), section, "local/m"))
                .map(Endpoint::address)
                .contains("http://127.0.0.1:2/v1/messages");
        assertThat(find(new ChatApi(), section, "local/m")).isEmpty();
        assertThat(find(new ChatApi(), section, "unknown/m")).isEmpty();
    }

    @Test
    void aQueryIsSentButNotShown() {
        Endpoint endpoint = endpoint("{'openai':{'base_url':'http://127.0.0.1:2/v1?token=secret'}}", "openai/m");

        assertThat(endpoint.url()).hasToString("http://127.0.0.1:2/v1/chat/completions?token=secret");
        assertThat(endpoint).hasToString("openai/m at http://127.0.0.1:2/v1/chat/completions");
    }

    @Test
    void aModelsSettingsWinAndASmallWindowLeavesRoom() {
        String section = "{'openai':{'context_window':64000,'models':{'a/b.1':{'context_window':8000}}}}";

        assertThat(endpoint(section, "openai/m").contextWindow()).isEqualTo(64_000);
        assertThat(endpoint(section, "openai/a/b.1").contextWindow()).isEqualTo(8000);
        assertThat(endpoint(section, "openai/a/b.1").maxOutputTokens()).isEqualTo(2000);
    }

    @Test
    void aShortKeyIsRedactedOnlyAsAWord() {
        variables.put("OPENAI_API_KEY", "x");

        assertThat(endpoint("{}", "openai/m").redact("key x exceeds max")).isEqualTo("key [key] exceeds max");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            {'base_url':'localhost:8080'}                    | set providers.openai.base_url
            {'base_url':'http://me:secret@127.0.0.1:2'}      | has no password
            {'api_key_variable':'sk-secret'}                 | not the key itself
            {'api_key_variable':'UNSET'}                     | needs a key: set UNSET
            {'api_key_variable':'BROKEN'}                    | BROKEN has a space
            {'api':'anthropic'}                              | a name of its own
            {'context_window':10,'max_output_tokens':10}     | must be less than
            """)
    void namesAMistakeWithoutItsSecret(String entry, String advice) {
        variables.put("BROKEN", "secret\nsecret");

        assertThatThrownBy(() -> endpoint("{'openai':" + entry + "}", "openai/m"))
                .hasMessageContaining(advice)
                .hasMessageNotContaining("secret");
    }

    @ParameterizedTest
    @CsvSource({
        "https://models.example, true",
        "https://notinner.example, true",
        "https://a.inner.example, false",
        "https://inner.example, false",
        "https://box:8443, false",
        "https://localhost, false",
        "http://models.example, false"
    })
    void choosesAProxy(String url, boolean proxied) {
        variables.putAll(Map.of("HTTPS_PROXY", "127.0.0.1:3", "no_proxy", ".inner.example, box:8443"));

        assertThat(new Proxies(this::variable).toReach(URI.create(url)))
                .isEqualTo(
                        proxied
                                ? new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved("127.0.0.1", 3))
                                : Proxy.NO_PROXY);
    }

    private Endpoint endpoint(String section, String model) {
        return find(new ChatApi(), section, model).orElseThrow();
    }

    private Optional<Endpoint> find(Api api, String section, String model) {
        return new Settings(json(section), this::variable).endpoint(api, ModelName.parse(model));
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name));
    }
}
