package dev.tenon.core.stream;

import static java.util.Objects.requireNonNull;

import dev.tenon.core.bytes.Span;
import dev.tenon.core.bytes.Utf8;
import dev.tenon.core.bytes.Words;
import dev.tenon.core.feed.Message;
import dev.tenon.core.join.JoinPlan;
import dev.tenon.core.json.JsonScanner;
import dev.tenon.core.key.Criteria;
import dev.tenon.core.key.KeyEncoder;
import dev.tenon.core.key.KeyPair;
import dev.tenon.core.key.KeyPart;
import dev.tenon.core.key.KeyedBatch;
import dev.tenon.core.key.Keys;
import dev.tenon.core.key.Operands;
import dev.tenon.core.key.Rejection;
import dev.tenon.core.key.RowKeyer;
import dev.tenon.core.key.Side;
import dev.tenon.core.table.Cells;
import dev.tenon.core.table.Schema;
import dev.tenon.core.table.TextBatchBuilder;
import dev.tenon.core.text.Malformed;
import dev.tenon.core.text.Phrases;
import dev.tenon.spec.BlankKeys;
import dev.tenon.spec.Criterion;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes events of one side's messages. */
final class EventReader {
    private final Side side;
    private final Layouts layouts;
    private final boolean isContext;
    private final @Nullable JsonEvents json;
    private final TextBatchBuilder row = new TextBatchBuilder();
    private final KeyedBatch batch = new KeyedBatch(2);
    private final Keys contextKeys = new Keys();
    private final Operands operands;
    private final Span cells = new Span();
    private final KeyEncoder.Rejections rejections = this::reject;

    private JoinPlan plan;
    private RowKeyer keyer;
    private KeyEncoder contextKeyer;

    EventReader(Side side, Layouts layouts, boolean isContext) {
        this.side = side;
        this.layouts = layouts;
        this.isContext = isContext;
        EventFields fields = layouts.fields(side);
        json = fields == null ? null : new JsonEvents(side, layouts, fields);
        plan = layouts.plan();
        keyer = new RowKeyer(plan.criteria(), side);
        contextKeyer = newContextKeyer();
        operands = plan.criteria().newOperands();
    }

    private KeyEncoder newContextKeyer() {
        List<KeyPart> parts = new ArrayList<>();
        Schema schema = plan.schema(side);
        for (String name : isContext ? layouts.contextKey() : List.<String>of()) {
            parts.add(KeyPair.bind(Criterion.of(name), schema, schema, true)
                    .part(side, schema, schema, BlankKeys.UNMATCHED));
        }
        return new KeyEncoder(parts);
    }

    /** Adds what the message holds. Returns whether that is a whole set, as an array is. */
    boolean read(Message message, long now, List<Arrival> arrivals) {
        Span bytes = message.bytes();
        long ticks = message.ticks() == Message.NO_TIME ? now : message.ticks();
        switch (message.form()) {
            case SET -> message.members().forEach(member -> read(member, now, arrivals));
            case BAD ->
                arrivals.add(new Arrival(null, new Refusal(Refusal.MALFORMED, message.problem()), bytes, false));
            case TOMBSTONE -> {
                if (!isContext) {
                    arrivals.add(new Arrival(
                            null, new Refusal(Refusal.MALFORMED, "The message has no value."), bytes, false));
                }
            }
            case CELLS -> arrivals.add(arrive(bytes, true, ticks));
            case JSON, LIVE_JSON -> {
                return readJson(bytes, ticks, arrivals);
            }
        }
        return message.form() == Message.Form.SET;
    }

    private boolean readJson(Span text, long ticks, List<Arrival> arrivals) {
        try {
            if (!Words.isAscii(text.data, text.from, text.to)
                    && Utf8.firstInvalid(text.data, text.from, text.to) >= 0) {
                throw new Malformed("it is not UTF-8");
            } else if (text.data[text.from] == '{'
                    || new JsonScanner().reset(text).peek() != '[') {
                arrivals.add(arrive(text, false, ticks));
                return false;
            }
            JsonScanner items = new JsonScanner().reset(JsonScanner.checked(text));
            for (boolean more = items.enter('['); more; more = items.hasMore('[')) {
                items.peek();
                int from = items.position();
                items.value();
                arrivals.add(arrive(new Span().set(text.data, from, items.position()), false, ticks));
            }
            return true;
        } catch (Malformed e) {
            arrivals.add(malformed(e, text));
            return false;
        }
    }

    private static Arrival malformed(Malformed fault, Span text) {
        return new Arrival(
                null, new Refusal(Refusal.MALFORMED, "It is no JSON event: " + fault.problem() + "."), text, false);
    }

    private Arrival arrive(Span record, boolean isCells, long arrivalTicks) {
        try {
            row.clear();
            if (isCells) {
                row.addRow(record);
            } else {
                requireNonNull(json).addRow(record, row);
            }
            Event event = event(layouts.plan().schema(side).size());
            event.ticks = plan.criteria().hasTime() ? time(event) : arrivalTicks;
            return new Arrival(event, null, record, isCells);
        } catch (Malformed e) {
            return malformed(e, record);
        } catch (Refusal e) {
            return new Arrival(null, e, record, isCells);
        }
    }

    /** An event of a checkpoint. */
    Event restore(Span run, int columnCount) {
        row.clear();
        row.addRow(run, layouts.plan().schema(side).size());
        encode();
        return new Event(side, batch.keys(0), keyer.operands(), run, columnCount);
    }

    private Event event(int columnCount) {
        encode();
        Event event = new Event(
                side,
                batch.keys(0),
                keyer.operands(),
                cells.set(row.bytes().array(), 0, row.byteCount() - 1),
                columnCount);
        if (isContext && !layouts.contextKey().isEmpty()) {
            contextKeyer.encode(batch.rows(), contextKeys, rejections);
            if (!contextKeys.has(0)) {
                throw new Refusal(Refusal.FAILED, "Its --context-key is blank.");
            }
            event.contextKey = String.join("\0", contextKeys.parts(0));
        }
        return event;
    }

    private void encode() {
        if (plan != layouts.plan()) {
            plan = layouts.plan();
            keyer = new RowKeyer(plan.criteria(), side);
            contextKeyer = newContextKeyer();
        }
        batch.reset(row.build());
        keyer.encode(batch, rejections);
    }

    private long time(Event event) {
        if (event.load(operands).readings(Criteria.TIME) == 0) {
            throw new Refusal(
                    Phrases.keyword(Rejection.NOT_A_TIME),
                    "Its "
                            + Phrases.quote(side.pick(
                                            plan.criteria()
                                                    .tests()
                                                    .get(Criteria.TIME)
                                                    .left(),
                                            plan.criteria()
                                                    .tests()
                                                    .get(Criteria.TIME)
                                                    .right())
                                    .name())
                            + " is blank.");
        }
        return operands.rank(Criteria.TIME, Operands.TIME);
    }

    private void reject(int rowInBatch, int column, Rejection reason) {
        String value = Objects.requireNonNullElse(Cells.text(batch.rows(), rowInBatch, column), "");
        throw new Refusal(
                Phrases.keyword(reason),
                "Its " + Phrases.quote(plan.schema(side).name(column)) + " " + reason.explain(value) + ".");
    }
}
