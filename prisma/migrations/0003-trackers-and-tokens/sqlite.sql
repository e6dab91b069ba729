-- AlterTable
ALTER TABLE "Issue" ADD COLUMN "trackerHash" TEXT;
ALTER TABLE "Issue" ADD COLUMN "trackerSource" TEXT;
ALTER TABLE "Issue" ADD COLUMN "url" TEXT;

-- CreateTable
CREATE TABLE "Token" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "isTrusted" BOOLEAN NOT NULL,
    "hash" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "expiresAt" DATETIME,
    "lastUsedAt" DATETIME,
    "revokedAt" DATETIME,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "Token_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AgentVerdict" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "entryId" TEXT NOT NULL,
    "verdict" TEXT NOT NULL,
    "occasion" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    CONSTRAINT "AgentVerdict_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Tracker" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "provider" TEXT NOT NULL,
    "apiUrl" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "webUrl" TEXT NOT NULL,
    "isPublic" BOOLEAN NOT NULL,
    "sealedToken" TEXT NOT NULL,
    "account" TEXT NOT NULL,
    "allowsBacklinks" BOOLEAN NOT NULL,
    "cursor" JSONB NOT NULL,
    "syncedAt" DATETIME,
    "limitedUntil" DATETIME,
    "strikes" INTEGER NOT NULL DEFAULT 0,
    "writingUntil" DATETIME,
    CONSTRAINT "Tracker_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "OwnComment" (
    "issueId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "trackerId" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "hash" TEXT NOT NULL,

    PRIMARY KEY ("issueId", "kind"),
    CONSTRAINT "OwnComment_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Publication" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "issueId" TEXT NOT NULL,
    "issueVersion" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "ranker" TEXT NOT NULL,
    "destination" TEXT NOT NULL DEFAULT 'copy',
    "status" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "fullReport" TEXT,
    "splice" JSONB NOT NULL,
    "adjustments" JSONB NOT NULL,
    "ownTextHash" TEXT NOT NULL,
    "outdatedAt" DATETIME,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "revertedAt" DATETIME,
    CONSTRAINT "Publication_issueId_fkey" FOREIGN KEY ("issueId") REFERENCES "Issue" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Publication" ("actorId", "actorName", "adjustments", "createdAt", "fullReport", "id", "issueId", "issueVersion", "kind", "outdatedAt", "ownTextHash", "ranker", "revertedAt", "splice", "status", "text") SELECT "actorId", "actorName", "adjustments", "createdAt", "fullReport", "id", "issueId", "issueVersion", "kind", "outdatedAt", "ownTextHash", "ranker", "revertedAt", "splice", "status", "text" FROM "Publication";
DROP TABLE "Publication";
ALTER TABLE "new_Publication" RENAME TO "Publication";
CREATE INDEX "Publication_issueId_kind_status_idx" ON "Publication"("issueId", "kind", "status");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE UNIQUE INDEX "Token_hash_key" ON "Token"("hash");

-- CreateIndex
CREATE INDEX "Token_projectId_idx" ON "Token"("projectId");

-- CreateIndex
CREATE INDEX "AgentVerdict_status_idx" ON "AgentVerdict"("status");

-- CreateIndex
CREATE UNIQUE INDEX "AgentVerdict_entryId_actorId_occasion_key" ON "AgentVerdict"("entryId", "actorId", "occasion");

-- CreateIndex
CREATE INDEX "Issue_projectId_sourceId_idx" ON "Issue"("projectId", "sourceId");
