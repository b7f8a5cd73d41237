/** Kafka topics. */
@NullMarked
package dev.tenon.connectors.kafka;

import org.jspecify.annotations.NullMarked;
