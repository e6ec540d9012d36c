CREATE TABLE "Invoice" (
    "number" TEXT NOT NULL,
    "jobId" TEXT NOT NULL,
    "text" TEXT,

    CONSTRAINT "Invoice_pkey" PRIMARY KEY ("number")
);

CREATE UNIQUE INDEX "Invoice_jobId_key" ON "Invoice"("jobId");
