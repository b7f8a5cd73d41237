package dev.tenon.connectors.kafka;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.feed.Connector;
import dev.tenon.core.feed.Feed;
import dev.tenon.core.feed.Lane;
import dev.tenon.core.feed.Message;
import dev.tenon.core.feed.Position;
import dev.tenon.core.key.Ticks;
import dev.tenon.core.table.Schema;
import dev.tenon.result.ErrorCode;
import dev.tenon.result.TenonException;
import java.time.Duration;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.jspecify.annotations.Nullable;

/** All the partitions of a topic, each as a lane. It joins no group, but keeps its offsets in one if that is named. */
final class KafkaFeed implements Feed {
    private static final int MOST_QUEUED = 8_192;

    /** A broker answers each fetch within a moment, even with nothing. So this much silence means that it is gone. */
    private static final long LOST_AFTER_NANOS = 2_000_000_000L;

    private static final long CHECK_NANOS = 100_000_000;

    private final Connector.Topic topic;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final boolean commits;
    private final Map<TopicPartition, Long> starts = new HashMap<>();
    private final Map<TopicPartition, Lane> lanes = new LinkedHashMap<>();
    private final Metric fetches;
    private Object fetchCount = 0.0;
    private long checkedAt = System.nanoTime();
    private long heardAt = checkedAt;
    private Map<TopicPartition, OffsetAndMetadata> confirmed = Map.of();

    KafkaFeed(Connector.Topic topic, Connector.Reading reading) {
        this.topic = topic;
        commits = topic.settings().containsKey(ConsumerConfig.GROUP_ID_CONFIG) && !reading.isContext();
        try {
            consumer = Clients.consumer(topic, Map.of());
        } catch (KafkaException e) {
            throw Clients.failure(topic, "read", e);
        }
        try {
            Set<TopicPartition> partitions = partitions(Clients.partitions(consumer, topic));
            starts.putAll(
                    reading.fromLatest() ? consumer.endOffsets(partitions) : consumer.beginningOffsets(partitions));
            if (commits) {
                consumer.committed(partitions)
                        .forEach((partition, offset) -> starts.put(
                                partition, offset == null ? starts.get(partition) : Long.valueOf(offset.offset())));
            }
        } catch (KafkaException | TenonException e) {
            close();
            throw e instanceof TenonException ? e : Clients.failure(topic, "read", e);
        }
        fetches = consumer.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("fetch-total"))
                .findFirst()
                .orElseThrow();
    }

    private static Set<TopicPartition> partitions(List<PartitionInfo> found) {
        return found.stream()
                .sorted(Comparator.comparingInt(PartitionInfo::partition))
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public @Nullable Schema schema() {
        return null;
    }

    @Override
    public void poll(IntFunction<Lane> lanesByPartition) {
        try {
            long now = System.nanoTime();
            if (lanes.isEmpty()) {
                assign(starts.keySet(), lanesByPartition);
            } else if (now - checkedAt > CHECK_NANOS) {
                check(now, lanesByPartition);
            }
            fetch();
            lanes.forEach((partition, lane) -> lane.state = now - heardAt < LOST_AFTER_NANOS
                            && lane.messages.isEmpty()
                            && consumer.currentLag(partition).orElse(1) <= 0
                    ? Lane.State.CAUGHT_UP
                    : Lane.State.BEHIND);
        } catch (OffsetOutOfRangeException e) {
            throw new TenonException(
                    ErrorCode.IO,
                    topic.name() + " no longer has the messages from " + e.offsetOutOfRangePartitions()
                            + " on. They have expired, or the topic was made again. Start afresh, with another --state or group.id.");
        } catch (RetriableException untilTheBrokerIsBack) {
            lanes.values().forEach(lane -> lane.state = Lane.State.BEHIND);
        } catch (KafkaException e) {
            throw Clients.failure(topic, "read", e);
        }
    }

    private void assign(Set<TopicPartition> partitions, IntFunction<Lane> lanesByPartition) {
        boolean hasRun = lanesByPartition.apply(0).position != null;
        consumer.assign(partitions);
        for (TopicPartition partition : partitions.stream()
                .sorted(Comparator.comparingInt(TopicPartition::partition))
                .toList()) {
            Lane lane = lanesByPartition.apply(partition.partition());
            if (lanes.put(partition, lane) == null) {
                // A partition that was added since the first start is read whole.
                lane.position = lane.position != null
                        ? lane.position
                        : new Position(hasRun ? 0 : starts.getOrDefault(partition, 0L), 0);
                consumer.seek(partition, lane.position.offset());
            }
        }
    }

    private void check(long now, IntFunction<Lane> lanesByPartition) {
        checkedAt = now;
        Object count = fetches.metricValue();
        heardAt = count.equals(fetchCount) ? heardAt : now;
        fetchCount = count;
        Set<TopicPartition> partitions =
                heardAt == now ? partitions(consumer.partitionsFor(topic.topic(), Duration.ZERO)) : Set.of();
        if (partitions.size() > lanes.size()) {
            assign(partitions, lanesByPartition);
        }
    }

    private void fetch() {
        boolean wantsMore = false;
        for (Map.Entry<TopicPartition, Lane> lane : lanes.entrySet()) {
            int queued = lane.getValue().messages.size();
            wantsMore |= queued == 0;
            if (queued > MOST_QUEUED) {
                consumer.pause(Set.of(lane.getKey()));
            } else if (queued == 0) {
                consumer.resume(Set.of(lane.getKey()));
            }
        }
        ConsumerRecords<byte[], byte[]> records = wantsMore ? consumer.poll(Duration.ZERO) : ConsumerRecords.empty();
        for (TopicPartition partition : records.partitions()) {
            Deque<Message> messages = requireNonNull(lanes.get(partition)).messages;
            for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
                long ticks = record.timestamp() < 0
                        ? Message.NO_TIME
                        : Ticks.of(record.timestamp() / 1_000, (int) (record.timestamp() % 1_000 * 1_000_000));
                messages.add(Message.live(record.value(), record.key(), ticks, record.offset() + 1));
            }
        }
    }

    @Override
    public void confirm() {
        if (commits) {
            confirmed = new HashMap<>();
            lanes.forEach((partition, lane) -> confirmed.put(partition, new OffsetAndMetadata(lane.firstOpenOffset)));
            // One that fails is made good by the next.
            consumer.commitAsync(confirmed, null);
        }
    }

    @Override
    public void close() {
        try {
            if (!confirmed.isEmpty()) {
                consumer.commitSync(confirmed, Duration.ofSeconds(5));
            }
        } catch (KafkaException onlyRepeatsMessages) {
            // The group keeps its earlier offsets, so nothing is lost.
        } finally {
            consumer.close(CloseOptions.timeout(Duration.ZERO));
        }
    }
}
