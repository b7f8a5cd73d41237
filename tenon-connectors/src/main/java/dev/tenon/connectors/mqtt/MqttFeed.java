package dev.tenon.connectors.mqtt;

import com.hivemq.client.mqtt.MqttGlobalPublishFilter;
import com.hivemq.client.mqtt.datatypes.MqttQos;
import com.hivemq.client.mqtt.mqtt3.message.publish.Mqtt3Publish;
import dev.tenon.core.feed.Connector;
import dev.tenon.core.feed.Feed;
import dev.tenon.core.feed.Journal;
import dev.tenon.core.feed.Lane;
import dev.tenon.core.feed.Message;
import dev.tenon.core.key.Ticks;
import dev.tenon.core.table.Schema;
import dev.tenon.result.TenonException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A subscription. A message is acknowledged once it is in the journal, or with none, once it is taken. */
final class MqttFeed implements Feed {
    private static final int MOST_QUEUED = 4_096;

    /** A broker sends what it has retained or queued at once, so after this there is no backlog. */
    private static final long SETTLE_NANOS = 300_000_000;

    /** @param isReplay a retained message, which subscribing brings even to a session that has had it */
    private record Received(Mqtt3Publish publish, Instant at, boolean isReplay) {}

    private final Session session;
    private final @Nullable Journal journal;
    private final boolean isContext;
    private final BlockingQueue<Received> received = new ArrayBlockingQueue<>(MOST_QUEUED);
    /** It discards what the client still hands it after the close. */
    private final ExecutorService receiver = new ThreadPoolExecutor(
            1,
            1,
            0,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            task -> {
                Thread thread = new Thread(task, "tenon-mqtt");
                thread.setDaemon(true);
                return thread;
            },
            new ThreadPoolExecutor.DiscardPolicy());

    private @Nullable Lane lane;
    private long offset;
    private boolean hasResumed;

    MqttFeed(Connector.Topic topic, Connector.Reading reading) {
        journal = reading.journal();
        isContext = reading.isContext();
        session = new Session(topic, reading.side(), true);
        // Before connecting, since a session that was kept delivers at once, and the client drops what nobody takes.
        session.client.publishes(
                MqttGlobalPublishFilter.ALL, publish -> receive(publish, reading.fromLatest()), receiver, true);
        try {
            session.connect();
            session.await(session.client
                    .subscribeWith()
                    .topicFilter(topic.topic())
                    .qos(MqttQos.AT_LEAST_ONCE)
                    .send());
        } catch (IllegalArgumentException | TenonException e) {
            close();
            throw e instanceof TenonException ? e : session.failure(e);
        }
    }

    /** Waiting here holds the broker back.  */
    private void receive(Mqtt3Publish publish, boolean fromLatest) {
        try {
            if (publish.isRetain() && fromLatest) {
                publish.acknowledge();
            } else {
                received.put(new Received(publish, Instant.now(), publish.isRetain() && session.wasKept));
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public @Nullable Schema schema() {
        return null;
    }

    @Override
    public void poll(IntFunction<Lane> lanes) {
        if (lane == null) {
            lane = lanes.apply(0);
            offset = lane.position == null ? 0 : lane.position.offset();
            lane.messages.addAll(journal == null ? List.of() : journal.after(offset));
            offset += lane.messages.size();
            hasResumed = offset > 0;
        }
        if (lane.messages.size() < MOST_QUEUED && !received.isEmpty()) {
            take(lane);
        }
        boolean isSettled =
                session.client.getState().isConnected() && System.nanoTime() - session.connectedAt > SETTLE_NANOS;
        lane.state = isSettled && received.isEmpty() && (offset > 0 || !isContext)
                ? Lane.State.CAUGHT_UP
                : Lane.State.BEHIND;
    }

    private void take(Lane into) {
        List<Received> taken = new ArrayList<>();
        received.drainTo(taken);
        List<Message> messages = new ArrayList<>();
        for (Received message : taken) {
            if (!(message.isReplay && hasResumed)) {
                messages.add(Message.live(message.publish.getPayloadAsBytes(), null, Ticks.of(message.at), ++offset));
            }
        }
        if (journal != null) {
            journal.append(messages);
        }
        taken.forEach(message -> message.publish.acknowledge());
        into.messages.addAll(messages);
    }

    @Override
    public void confirm() {
        if (journal != null && lane != null && lane.position != null) {
            journal.release(lane.position.offset());
        }
    }

    @Override
    public void close() {
        session.close();
        receiver.shutdownNow();
    }
}
