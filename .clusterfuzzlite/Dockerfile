FROM gcr.io/oss-fuzz-base/base-builder:ubuntu-24-04
RUN apt-get update && apt-get install -y --no-install-recommends \
    libboost-graph-dev libfmt-dev libhwy-dev librapidcheck-dev zip
COPY . $SRC/mazecheck
COPY .clusterfuzzlite/build.sh $SRC/
WORKDIR $SRC/mazecheck
