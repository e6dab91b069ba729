-- AlterTable
ALTER TABLE "Tracker" ADD COLUMN     "accountId" TEXT,
ADD COLUMN     "audience" TEXT,
ADD COLUMN     "id" TEXT,
ADD COLUMN     "refusedAt" TIMESTAMP(3),
ADD COLUMN     "sealedWebhookSecret" TEXT,
ADD COLUMN     "settings" JSONB;

-- A project had one connection, to GitHub. It takes its project's id.
UPDATE "Tracker" SET "id" = "projectId", "accountId" = "account",
    "audience" = CASE WHEN "isPublic" THEN 'anyone' ELSE 'everyone who can read the repository' END,
    "settings" = jsonb_build_object('name', "name", 'url', "apiUrl", 'allowsBacklinks', "allowsBacklinks");

ALTER TABLE "Tracker" DROP CONSTRAINT "Tracker_pkey",
DROP COLUMN "allowsBacklinks",
ALTER COLUMN "accountId" SET NOT NULL,
ALTER COLUMN "audience" SET NOT NULL,
ALTER COLUMN "settings" SET NOT NULL,
ADD CONSTRAINT "Tracker_pkey" PRIMARY KEY ("id");

-- AlterTable
ALTER TABLE "OwnComment" ADD COLUMN     "updatedAt" TIMESTAMP(3);

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "trackerId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "issueIds" JSONB NOT NULL,
    "status" TEXT NOT NULL,
    "receivedAt" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "WebhookDelivery_pkey" PRIMARY KEY ("trackerId","hash")
);

-- CreateIndex
CREATE INDEX "WebhookDelivery_trackerId_receivedAt_idx" ON "WebhookDelivery"("trackerId", "receivedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Tracker_projectId_source_key" ON "Tracker"("projectId", "source");

-- AddForeignKey
ALTER TABLE "WebhookDelivery" ADD CONSTRAINT "WebhookDelivery_trackerId_fkey" FOREIGN KEY ("trackerId") REFERENCES "Tracker"("id") ON DELETE CASCADE ON UPDATE CASCADE;

UPDATE "Job" SET "payload" = '{"trackerId":"' || "projectId" || '"}' WHERE "kind" = 'sync-tracker';
