package outcrop;

import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.opensearch.common.settings.Setting;
import org.opensearch.common.settings.Settings;
import org.opensearch.common.util.concurrent.ThreadContext;
import org.opensearch.core.common.io.stream.NamedWriteableRegistry;
import org.opensearch.core.rest.RestStatus;
import org.opensearch.plugins.ActionPlugin;
import org.opensearch.plugins.NetworkPlugin;
import org.opensearch.plugins.Plugin;
import org.opensearch.rest.*;
import org.opensearch.transport.*;
import org.opensearch.transport.client.node.NodeClient;

/** Makes the bundled engine answer only to HTTP requests that carry the data folder's key. */
public class KeyPlugin extends Plugin implements ActionPlugin, NetworkPlugin {
    private static final Setting<String> KEY =
        Setting.simpleString("outcrop.key", Setting.Property.NodeScope, Setting.Property.Filtered);
    private final byte[] expected;

    public KeyPlugin(Settings settings) {
        byte[] credentials = ("outcrop:" + KEY.get(settings)).getBytes(StandardCharsets.UTF_8);
        String header = "Basic " + Base64.getEncoder().encodeToString(credentials);
        expected = header.getBytes(StandardCharsets.UTF_8);
    }

    @Override
    public List<Setting<?>> getSettings() {
        return List.of(KEY);
    }

    @Override
    public UnaryOperator<RestHandler> getRestHandlerWrapper(
        ThreadContext context, Set<RestHeaderDefinition> headers) {
        return handler -> new RestHandler.Wrapper(handler) {
            @Override
            public void handleRequest(RestRequest request, RestChannel channel, NodeClient client)
                throws Exception {
                String given = String.valueOf(request.header("Authorization"));
                if (MessageDigest.isEqual(expected, given.getBytes(StandardCharsets.UTF_8))) {
                    super.handleRequest(request, channel, client);
                } else {
                    channel.sendResponse(new BytesRestResponse(RestStatus.UNAUTHORIZED, "No key."));
                }
            }
        };
    }

    /** The port for other nodes cannot be closed, so it refuses everything from outside. */
    @Override
    public List<TransportInterceptor> getTransportInterceptors(
        NamedWriteableRegistry registry, ThreadContext context) {
        return List.of(new TransportInterceptor() {
            @Override
            public <T extends TransportRequest> TransportRequestHandler<T> interceptHandler(
                String action, String executor, boolean force, TransportRequestHandler<T> handler) {
                return (request, channel, task) -> {
                    if (!"direct".equals(channel.getChannelType())) {
                        throw new SecurityException("This engine admits no other node.");
                    }
                    handler.messageReceived(request, channel, task);
                };
            }
        });
    }
}
