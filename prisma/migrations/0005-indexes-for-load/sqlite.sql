-- DropIndex
DROP INDEX "Issue_projectId_state_createdAt_idx";

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Entry" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "collectionId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "changedAt" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "title" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    "body" TEXT NOT NULL,
    "appliesWhen" TEXT NOT NULL,
    "guidance" TEXT NOT NULL,
    "signature" TEXT NOT NULL,
    "snippet" TEXT NOT NULL,
    "category" TEXT NOT NULL,
    "keywords" JSONB NOT NULL,
    "files" JSONB NOT NULL,
    "validityScope" TEXT NOT NULL,
    "invalidatedWhen" TEXT NOT NULL,
    "conditions" JSONB NOT NULL,
    "derived" JSONB NOT NULL,
    "sourceFormat" TEXT,
    "sourceId" TEXT,
    "sourceIssue" TEXT,
    "sourceTrack" TEXT,
    "learnedFrom" TEXT,
    "source" TEXT,
    "fingerprint" TEXT,
    "confidence" INTEGER NOT NULL,
    "timesApplied" INTEGER NOT NULL,
    "retention" REAL NOT NULL,
    "validity" TEXT NOT NULL DEFAULT 'valid',
    "unverifiedReason" TEXT,
    "unverifiedBy" TEXT,
    "isChecked" BOOLEAN NOT NULL DEFAULT false,
    "baseCommit" TEXT,
    "missingFiles" JSONB NOT NULL,
    "hasMissingFiles" BOOLEAN NOT NULL DEFAULT false,
    "comparedVersion" INTEGER NOT NULL DEFAULT 0,
    "lastVerified" DATETIME,
    "status" TEXT NOT NULL DEFAULT 'active',
    "archiveReason" TEXT,
    "archivedAt" DATETIME,
    "successorId" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Entry_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Entry_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Entry_successorId_fkey" FOREIGN KEY ("successorId") REFERENCES "Entry" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
INSERT INTO "new_Entry" ("appliesWhen", "archiveReason", "archivedAt", "baseCommit", "body", "category", "changedAt", "collectionId", "comparedVersion", "conditions", "confidence", "createdAt", "derived", "files", "fingerprint", "guidance", "id", "invalidatedWhen", "isChecked", "keywords", "kind", "lastVerified", "learnedFrom", "missingFiles", "number", "projectId", "retention", "signature", "snippet", "source", "sourceFormat", "sourceId", "sourceIssue", "sourceTrack", "status", "successorId", "summary", "timesApplied", "title", "unverifiedBy", "unverifiedReason", "updatedAt", "validity", "validityScope", "version") SELECT "appliesWhen", "archiveReason", "archivedAt", "baseCommit", "body", "category", "changedAt", "collectionId", "comparedVersion", "conditions", "confidence", "createdAt", "derived", "files", "fingerprint", "guidance", "id", "invalidatedWhen", "isChecked", "keywords", "kind", "lastVerified", "learnedFrom", "missingFiles", "number", "projectId", "retention", "signature", "snippet", "source", "sourceFormat", "sourceId", "sourceIssue", "sourceTrack", "status", "successorId", "summary", "timesApplied", "title", "unverifiedBy", "unverifiedReason", "updatedAt", "validity", "validityScope", "version" FROM "Entry";
DROP TABLE "Entry";
ALTER TABLE "new_Entry" RENAME TO "Entry";
CREATE INDEX "Entry_projectId_changedAt_id_idx" ON "Entry"("projectId", "changedAt", "id");
CREATE INDEX "Entry_projectId_status_updatedAt_number_idx" ON "Entry"("projectId", "status", "updatedAt", "number");
CREATE INDEX "Entry_projectId_status_validity_retention_idx" ON "Entry"("projectId", "status", "validity", "retention");
CREATE INDEX "Entry_projectId_status_hasMissingFiles_retention_idx" ON "Entry"("projectId", "status", "hasMissingFiles", "retention");
CREATE INDEX "Entry_projectId_status_comparedVersion_version_idx" ON "Entry"("projectId", "status", "comparedVersion", "version");
CREATE INDEX "Entry_collectionId_status_idx" ON "Entry"("collectionId", "status");
CREATE INDEX "Entry_successorId_idx" ON "Entry"("successorId");
CREATE UNIQUE INDEX "Entry_projectId_number_key" ON "Entry"("projectId", "number");
CREATE TABLE "new_Duplicate" (
    "projectId" TEXT NOT NULL,
    "firstId" TEXT NOT NULL,
    "secondId" TEXT NOT NULL,
    "score" REAL NOT NULL,
    "isDismissed" BOOLEAN NOT NULL DEFAULT false,

    PRIMARY KEY ("firstId", "secondId"),
    CONSTRAINT "Duplicate_firstId_fkey" FOREIGN KEY ("firstId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Duplicate_secondId_fkey" FOREIGN KEY ("secondId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Duplicate" ("projectId", "firstId", "isDismissed", "score", "secondId") SELECT (SELECT "projectId" FROM "Entry" WHERE "Entry"."id" = "firstId"), "firstId", "isDismissed", "score", "secondId" FROM "Duplicate";
DROP TABLE "Duplicate";
ALTER TABLE "new_Duplicate" RENAME TO "Duplicate";
CREATE INDEX "Duplicate_secondId_idx" ON "Duplicate"("secondId");
CREATE INDEX "Duplicate_projectId_isDismissed_score_idx" ON "Duplicate"("projectId", "isDismissed", "score");
CREATE TABLE "new_Publication" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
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
INSERT INTO "new_Publication" ("projectId", "actorId", "actorName", "adjustments", "createdAt", "destination", "fullReport", "id", "issueId", "issueVersion", "kind", "outdatedAt", "ownTextHash", "ranker", "revertedAt", "splice", "status", "text") SELECT (SELECT "projectId" FROM "Issue" WHERE "Issue"."id" = "issueId"), "actorId", "actorName", "adjustments", "createdAt", "destination", "fullReport", "id", "issueId", "issueVersion", "kind", "outdatedAt", "ownTextHash", "ranker", "revertedAt", "splice", "status", "text" FROM "Publication";
DROP TABLE "Publication";
ALTER TABLE "new_Publication" RENAME TO "Publication";
CREATE INDEX "Publication_issueId_kind_status_idx" ON "Publication"("issueId", "kind", "status");
CREATE INDEX "Publication_projectId_status_outdatedAt_idx" ON "Publication"("projectId", "status", "outdatedAt");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Issue_projectId_state_createdAt_foldedKey_idx" ON "Issue"("projectId", "state", "createdAt", "foldedKey");
