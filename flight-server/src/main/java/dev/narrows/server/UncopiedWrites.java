package dev.narrows.server;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.ServerChannel;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import java.nio.ByteBuffer;

/**
 * Hands a socket the parts of a composite buffer one by one. Flight puts a batch's header on the
 * heap, and for that Netty would copy the whole batch.
 */
final class UncopiedWrites extends ChannelOutboundHandlerAdapter {
  /** Each connection that it accepts has one of these, next to its socket. */
  static ServerChannel newListener() {
    ServerChannel listener = new NioServerSocketChannel();
    listener
        .pipeline()
        .addLast(
            new ChannelInboundHandlerAdapter() {
              @Override
              public void channelRead(ChannelHandlerContext context, Object connection) {
                ((Channel) connection).pipeline().addFirst(new UncopiedWrites());
                context.fireChannelRead(connection);
              }
            });
    return listener;
  }

  @Override
  public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
    if (!(message instanceof ByteBuf bytes) || bytes.isDirect() || bytes.nioBufferCount() <= 1) {
      var _ = context.write(message, promise);
      return;
    }
    for (ByteBuffer part : bytes.nioBuffers()) {
      var _ = context.write(Unpooled.wrappedBuffer(part), context.voidPromise());
    }
    // Writes end in their order, so the parts are no longer needed once this one has.
    var _ =
        context.write(Unpooled.EMPTY_BUFFER, promise.unvoid()).addListener(_ -> bytes.release());
  }
}
