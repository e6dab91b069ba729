-- AlterTable
ALTER TABLE "OwnComment" ADD COLUMN "updatedAt" DATETIME;

-- CreateTable
CREATE TABLE "WebhookDelivery" (
    "trackerId" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "event" TEXT NOT NULL,
    "issueIds" JSONB NOT NULL,
    "status" TEXT NOT NULL,
    "receivedAt" DATETIME NOT NULL,

    PRIMARY KEY ("trackerId", "hash"),
    CONSTRAINT "WebhookDelivery_trackerId_fkey" FOREIGN KEY ("trackerId") REFERENCES "Tracker" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Tracker" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "settings" JSONB NOT NULL,
    "apiUrl" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "webUrl" TEXT NOT NULL,
    "isPublic" BOOLEAN NOT NULL,
    "audience" TEXT NOT NULL,
    "sealedToken" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "accountId" TEXT NOT NULL,
    "cursor" JSONB NOT NULL,
    "syncedAt" DATETIME,
    "limitedUntil" DATETIME,
    "strikes" INTEGER NOT NULL DEFAULT 0,
    "writingUntil" DATETIME,
    "sealedWebhookSecret" TEXT,
    "refusedAt" DATETIME,
    CONSTRAINT "Tracker_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
-- A project had one connection, to GitHub. It takes its project's id.
INSERT INTO "new_Tracker" ("id", "accountId", "audience", "settings", "account", "apiUrl", "cursor", "isPublic", "limitedUntil", "name", "projectId", "provider", "sealedToken", "source", "strikes", "syncedAt", "webUrl", "writingUntil")
SELECT "projectId", "account",
    CASE WHEN "isPublic" THEN 'anyone' ELSE 'everyone who can read the repository' END,
    json_object('name', "name", 'url', "apiUrl", 'allowsBacklinks', json(CASE WHEN "allowsBacklinks" THEN 'true' ELSE 'false' END)),
    "account", "apiUrl", "cursor", "isPublic", "limitedUntil", "name", "projectId", "provider", "sealedToken", "source", "strikes", "syncedAt", "webUrl", "writingUntil"
FROM "Tracker";
DROP TABLE "Tracker";
ALTER TABLE "new_Tracker" RENAME TO "Tracker";
CREATE UNIQUE INDEX "Tracker_projectId_source_key" ON "Tracker"("projectId", "source");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "WebhookDelivery_trackerId_receivedAt_idx" ON "WebhookDelivery"("trackerId", "receivedAt");

UPDATE "Job" SET "payload" = '{"trackerId":"' || "projectId" || '"}' WHERE "kind" = 'sync-tracker';
