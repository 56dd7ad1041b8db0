# The server, or any other command of narrows. docs/install.md tells how to run it.

FROM maven:3.9-eclipse-temurin-25 AS build
WORKDIR /source
COPY . .
RUN mvn --batch-mode --quiet -Dquick -Darchive.skip=false -Dmaven.test.skip -Dsidecar.skip --projects cli --also-make package
RUN mkdir /opt/narrows && tar -xzf cli/target/narrows-*.tar.gz -C /opt/narrows --strip-components 1

FROM eclipse-temurin:25-jre
COPY --from=build /opt/narrows /opt/narrows
# The start cache suits only the Java that made it, so it is made in this stage.
RUN useradd --uid 10001 --create-home narrows \
  && install -d /data \
  && install -d -m 1777 /spill \
  && ln -s /opt/narrows/bin/narrows /usr/local/bin/narrows \
  && NARROWS_START_CACHE=wait NARROWS_MEMORY=1g narrows --version

# A number, so that Kubernetes can tell that it is not root.
USER 10001
WORKDIR /data
VOLUME /spill

# On this address the server refuses to start without TLS and a login, or else NARROWS_INSECURE=true.
# The launcher sizes the memory by the container's limit.
ENV NARROWS_HOST=0.0.0.0 NARROWS_DATA=/data NARROWS_SPILL_DIR=/spill
EXPOSE 8815

HEALTHCHECK --interval=30s --timeout=10s --start-period=30s CMD ["/opt/narrows/libexec/container-health"]
ENTRYPOINT ["narrows"]
CMD ["serve"]
