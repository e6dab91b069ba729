-- CreateTable
CREATE TABLE "Anchor" (
    "entryId" TEXT NOT NULL,
    "projectId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "wordHash" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "path" TEXT,
    "definition" TEXT,
    "commit" TEXT,
    "successor" TEXT,
    "basePath" TEXT,
    "baseCommit" TEXT,
    "target" TEXT,
    "isRemoved" BOOLEAN NOT NULL DEFAULT false,
    "acceptedCommit" TEXT,

    PRIMARY KEY ("entryId", "name"),
    CONSTRAINT "Anchor_entryId_fkey" FOREIGN KEY ("entryId") REFERENCES "Entry" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CodeName" (
    "projectId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "word" TEXT NOT NULL,
    "isFile" BOOLEAN NOT NULL,
    "path" TEXT NOT NULL,
    "commit" TEXT NOT NULL,
    "isRemoved" BOOLEAN NOT NULL,

    PRIMARY KEY ("projectId", "position"),
    CONSTRAINT "CodeName_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CodeNameCursor" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "head" TEXT,
    "cutOff" TEXT,
    "position" INTEGER NOT NULL,
    CONSTRAINT "CodeNameCursor_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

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
    "weakGuidance" TEXT,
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
    "doubts" JSONB NOT NULL,
    "validity" TEXT NOT NULL DEFAULT 'valid',
    "doubtedAt" DATETIME,
    "isChecked" BOOLEAN NOT NULL DEFAULT false,
    "baseCommit" TEXT,
    "missingFiles" JSONB NOT NULL,
    "hasMissingFiles" BOOLEAN NOT NULL DEFAULT false,
    "drift" JSONB,
    "driftLevel" TEXT,
    "anchoredVersion" INTEGER NOT NULL DEFAULT 0,
    "comparedVersion" INTEGER NOT NULL DEFAULT 0,
    "lastVerified" DATETIME,
    "status" TEXT NOT NULL DEFAULT 'active',
    "archiveCause" TEXT,
    "archiveReason" TEXT,
    "archivedAt" DATETIME,
    "successorId" TEXT,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Entry_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Entry_collectionId_fkey" FOREIGN KEY ("collectionId") REFERENCES "Collection" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Entry_successorId_fkey" FOREIGN KEY ("successorId") REFERENCES "Entry" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);
INSERT INTO "new_Entry" ("appliesWhen", "archiveCause", "archiveReason", "archivedAt", "baseCommit", "body", "category", "changedAt", "collectionId", "comparedVersion", "conditions", "confidence", "createdAt", "derived", "doubtedAt", "doubts", "files", "fingerprint", "guidance", "hasMissingFiles", "id", "invalidatedWhen", "isChecked", "keywords", "kind", "lastVerified", "learnedFrom", "missingFiles", "number", "projectId", "retention", "signature", "snippet", "source", "sourceFormat", "sourceId", "sourceIssue", "sourceTrack", "status", "successorId", "summary", "timesApplied", "title", "updatedAt", "validity", "validityScope", "version", "weakGuidance") SELECT "appliesWhen", "archiveCause", "archiveReason", "archivedAt", "baseCommit", "body", "category", "changedAt", "collectionId", "comparedVersion", "conditions", "confidence", "createdAt", "derived", "doubtedAt", "doubts", "files", "fingerprint", "guidance", "hasMissingFiles", "id", "invalidatedWhen", "isChecked", "keywords", "kind", "lastVerified", "learnedFrom", "missingFiles", "number", "projectId", "retention", "signature", "snippet", "source", "sourceFormat", "sourceId", "sourceIssue", "sourceTrack", "status", "successorId", "summary", "timesApplied", "title", "updatedAt", "validity", "validityScope", "version", "weakGuidance" FROM "Entry";
DROP TABLE "Entry";
ALTER TABLE "new_Entry" RENAME TO "Entry";
CREATE INDEX "Entry_projectId_changedAt_id_idx" ON "Entry"("projectId", "changedAt", "id");
CREATE INDEX "Entry_projectId_status_updatedAt_number_idx" ON "Entry"("projectId", "status", "updatedAt", "number");
CREATE INDEX "Entry_projectId_status_validity_retention_idx" ON "Entry"("projectId", "status", "validity", "retention");
CREATE INDEX "Entry_projectId_status_hasMissingFiles_retention_idx" ON "Entry"("projectId", "status", "hasMissingFiles", "retention");
CREATE INDEX "Entry_projectId_status_weakGuidance_retention_idx" ON "Entry"("projectId", "status", "weakGuidance", "retention");
CREATE INDEX "Entry_projectId_status_driftLevel_retention_idx" ON "Entry"("projectId", "status", "driftLevel", "retention");
CREATE INDEX "Entry_projectId_anchoredVersion_version_idx" ON "Entry"("projectId", "anchoredVersion", "version");
CREATE INDEX "Entry_projectId_status_comparedVersion_version_idx" ON "Entry"("projectId", "status", "comparedVersion", "version");
CREATE INDEX "Entry_collectionId_status_idx" ON "Entry"("collectionId", "status");
CREATE INDEX "Entry_successorId_idx" ON "Entry"("successorId");
CREATE UNIQUE INDEX "Entry_projectId_number_key" ON "Entry"("projectId", "number");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Anchor_projectId_wordHash_idx" ON "Anchor"("projectId", "wordHash");

-- CreateIndex
CREATE INDEX "Anchor_projectId_path_idx" ON "Anchor"("projectId", "path");

-- CreateIndex
CREATE INDEX "CodeName_projectId_word_idx" ON "CodeName"("projectId", "word");

-- CreateIndex
CREATE INDEX "CodeName_projectId_commit_idx" ON "CodeName"("projectId", "commit");
