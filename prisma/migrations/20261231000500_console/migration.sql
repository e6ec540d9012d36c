-- Only adds tables. It gives up on a lock that it cannot get soon, because every write to "tenants" would wait
-- behind it.
SET LOCAL search_path TO "docsfra";
SET LOCAL lock_timeout TO '500ms';

CREATE TABLE "sign_ins" (
    "id" UUID NOT NULL,
    "token_hash" TEXT NOT NULL,
    "tenant_id" UUID,
    "name" TEXT NOT NULL,
    "read_only" BOOLEAN NOT NULL,
    "return_url" TEXT,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "opened_at" TIMESTAMPTZ,
    "expires_at" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "sign_ins_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "sign_ins_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE UNIQUE INDEX "sign_ins_token_hash_key" ON "sign_ins"("token_hash");
CREATE INDEX "sign_ins_tenant_id_id_idx" ON "sign_ins"("tenant_id", "id");
CREATE INDEX "sign_ins_expires_at_idx" ON "sign_ins"("expires_at");

CREATE TABLE "audit_entries" (
    "id" UUID NOT NULL,
    "at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "actor" TEXT NOT NULL,
    "by_operator" BOOLEAN NOT NULL,
    "action" TEXT NOT NULL,
    "tenant_id" UUID,
    "subject" TEXT,
    "detail" TEXT,

    CONSTRAINT "audit_entries_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "audit_entries_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "audit_entries_tenant_id_id_idx" ON "audit_entries"("tenant_id", "id");

CREATE TABLE "activity" (
    "owner" UUID NOT NULL,
    "step_s" INTEGER NOT NULL,
    "started_at" TIMESTAMPTZ NOT NULL,
    "tenant_id" UUID,
    "failed" INTEGER NOT NULL,
    "exhausted" INTEGER NOT NULL,
    "delivered" INTEGER[],

    CONSTRAINT "activity_pkey" PRIMARY KEY ("owner","step_s","started_at"),
    CONSTRAINT "activity_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE
) WITH (fillfactor = 70);
CREATE INDEX "activity_tenant_id_idx" ON "activity"("tenant_id");
CREATE INDEX "activity_step_s_started_at_idx" ON "activity"("step_s", "started_at");

CREATE TABLE "tasks" (
    "id" UUID NOT NULL,
    "tenant_id" UUID,
    "state" TEXT NOT NULL DEFAULT 'running',
    "count" INTEGER NOT NULL DEFAULT 0,
    "no_destination" INTEGER NOT NULL DEFAULT 0,
    "seen_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "tasks_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "tasks_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
