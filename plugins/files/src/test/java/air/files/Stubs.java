package air.files;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Proxy;
import java.util.Map;

/** Requests for calling a tool's steps one by one, which a host does not allow. */
final class Stubs {
    private Stubs() {}

    /** Gives each method the answer under its name. */
    static <T> T answering(Class<T> type, Map<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                Stubs.class.getClassLoader(),
                new Class<?>[] {type},
                (stub, method, arguments) -> requireNonNull(answers.get(method.getName()), method.getName())));
    }
}
