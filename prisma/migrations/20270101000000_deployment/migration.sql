-- New tables only, so no statement of a running host waits for this.
SET LOCAL search_path TO "docsfra";

CREATE TABLE "environment" (
    "name" TEXT NOT NULL,

    CONSTRAINT "environment_pkey" PRIMARY KEY ("name")
);

CREATE TABLE "readers" (
    "kind" TEXT NOT NULL,

    CONSTRAINT "readers_pkey" PRIMARY KEY ("kind")
);
