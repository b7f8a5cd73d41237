package dev.tenon.connectors.kafka;

import dev.tenon.core.feed.Connector;
import dev.tenon.core.feed.Publisher;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.Callback;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Writes to Kafka, in one transaction for each checkpoint if the run has those. The checkpoint's number is committed
 * with it, as the offset of a group that is the job's own.
 */
final class KafkaPublisher implements Publisher {
    private final Connector.Topic topic;
    private final @Nullable String job;
    private final TopicPartition marker;
    private final KafkaConsumer<byte[], byte[]> group;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Callback onSent = this::noteOutcome;
    private boolean isSettled;
    private boolean inTransaction;
    private volatile @Nullable Exception failure;

    KafkaPublisher(Connector.Topic topic) {
        this.topic = topic;
        job = topic.job() == null ? null : "tenon-" + topic.job();
        marker = new TopicPartition(topic.topic(), 0);
        group = call(
                () -> Clients.consumer(topic, job == null ? Map.of() : Map.of(ConsumerConfig.GROUP_ID_CONFIG, job)));
        try {
            call(() -> Clients.partitions(group, topic));
            producer = call(() -> Clients.producer(topic, job));
        } catch (RuntimeException e) {
            group.close(CloseOptions.timeout(Duration.ZERO));
            throw e;
        }
    }

    private <T> T call(Supplier<T> action) {
        try {
            return action.get();
        } catch (KafkaException e) {
            throw Clients.failure(topic, "write", e);
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // The callback has the outcome.
    public void send(String name, byte @Nullable [] key, byte[] value) {
        try {
            if (job != null && !inTransaction) {
                settleEarlierRuns();
                producer.beginTransaction();
                inTransaction = true;
            }
            producer.send(new ProducerRecord<>(name, key, value), onSent);
        } catch (KafkaException e) {
            throw Clients.failure(topic, "write", e);
        }
        throwIfFailed();
    }

    private void noteOutcome(RecordMetadata written, @Nullable Exception failed) {
        if (failed != null) {
            failure = failed;
        }
    }

    /** Completes or aborts the transaction that a crash left open. */
    private void settleEarlierRuns() {
        if (!isSettled) {
            producer.initTransactions();
            isSettled = true;
        }
    }

    @Override
    public void flush() {
        call(() -> {
            if (job != null) {
                settleEarlierRuns();
            }
            producer.flush();
            return this;
        });
        throwIfFailed();
    }

    private void throwIfFailed() {
        Exception failed = failure;
        if (failed != null) {
            throw Clients.failure(topic, "write", failed);
        }
    }

    @Override
    public boolean isTransactional() {
        return job != null;
    }

    @Override
    public void commit(long checkpoint) {
        if (inTransaction) {
            call(() -> {
                producer.sendOffsetsToTransaction(
                        Map.of(marker, new OffsetAndMetadata(checkpoint, "checkpoint")), group.groupMetadata());
                producer.commitTransaction();
                return this;
            });
            inTransaction = false;
        }
    }

    @Override
    public long committedCheckpoint() {
        return call(() -> {
            settleEarlierRuns();
            OffsetAndMetadata committed = group.committed(Set.of(marker)).get(marker);
            return committed == null ? NO_CHECKPOINT : committed.offset();
        });
    }

    @Override
    public void close() {
        producer.close(Duration.ofSeconds(2));
        group.close(CloseOptions.timeout(Duration.ZERO));
    }
}
