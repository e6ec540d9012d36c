-- New tables only, so no statement of a running host waits for this.
SET LOCAL search_path TO "docsfra";

CREATE TABLE "environment" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "name" TEXT NOT NULL,

    CONSTRAINT "environment_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "environment_has_one_row" CHECK (id)
);

CREATE TABLE "readers" (
    "kind" TEXT NOT NULL,

    CONSTRAINT "readers_pkey" PRIMARY KEY ("kind")
);
