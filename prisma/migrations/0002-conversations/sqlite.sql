-- AlterTable
ALTER TABLE "Job" ADD COLUMN "outcome" TEXT;

-- CreateTable
CREATE TABLE "Turn" (
    "conversationId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "speaker" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "isError" BOOLEAN NOT NULL,
    "hash" TEXT NOT NULL,

    PRIMARY KEY ("conversationId", "position"),
    CONSTRAINT "Turn_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "LanguageModel" (
    "projectId" TEXT NOT NULL PRIMARY KEY,
    "provider" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealedKey" TEXT,
    "chunkTokens" INTEGER NOT NULL,
    "tokenCap" INTEGER NOT NULL,
    CONSTRAINT "LanguageModel_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- RedefineTables
PRAGMA defer_foreign_keys=ON;
PRAGMA foreign_keys=OFF;
CREATE TABLE "new_Project" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "key" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "isSample" BOOLEAN NOT NULL DEFAULT false,
    "settings" JSONB NOT NULL,
    "changeCount" INTEGER NOT NULL DEFAULT 0,
    "lastEntryNumber" INTEGER NOT NULL DEFAULT 0,
    "lastIssueNumber" INTEGER NOT NULL DEFAULT 0,
    "lastProposalNumber" INTEGER NOT NULL DEFAULT 0,
    "lastConversationNumber" INTEGER NOT NULL DEFAULT 0,
    "repositoryPath" TEXT,
    "repositoryUrl" TEXT,
    "repositoryBranch" TEXT,
    "repositorySyncedAt" DATETIME,
    "knowledgeStamp" TEXT,
    "knowledgeProblems" JSONB,
    "embeddingUntil" DATETIME,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);
INSERT INTO "new_Project" ("changeCount", "createdAt", "embeddingUntil", "id", "isSample", "key", "knowledgeProblems", "knowledgeStamp", "lastEntryNumber", "lastIssueNumber", "lastProposalNumber", "name", "repositoryBranch", "repositoryPath", "repositorySyncedAt", "repositoryUrl", "settings") SELECT "changeCount", "createdAt", "embeddingUntil", "id", "isSample", "key", "knowledgeProblems", "knowledgeStamp", "lastEntryNumber", "lastIssueNumber", "lastProposalNumber", "name", "repositoryBranch", "repositoryPath", "repositorySyncedAt", "repositoryUrl", "settings" FROM "Project";
DROP TABLE "Project";
ALTER TABLE "new_Project" RENAME TO "Project";
CREATE UNIQUE INDEX "Project_key_key" ON "Project"("key");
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
CREATE INDEX "Entry_projectId_status_updatedAt_idx" ON "Entry"("projectId", "status", "updatedAt");
CREATE INDEX "Entry_collectionId_idx" ON "Entry"("collectionId");
CREATE INDEX "Entry_successorId_idx" ON "Entry"("successorId");
CREATE UNIQUE INDEX "Entry_projectId_number_key" ON "Entry"("projectId", "number");
CREATE TABLE "new_Conversation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "projectId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "format" TEXT NOT NULL,
    "identity" TEXT NOT NULL,
    "issue" JSONB,
    "turnCount" INTEGER NOT NULL,
    "distiller" TEXT NOT NULL,
    "distilledTurns" INTEGER NOT NULL DEFAULT 0,
    "distilledOffset" INTEGER NOT NULL DEFAULT 0,
    "skipped" JSONB NOT NULL,
    "inputTokens" INTEGER NOT NULL DEFAULT 0,
    "outputTokens" INTEGER NOT NULL DEFAULT 0,
    "jobId" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Conversation_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Conversation_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);
INSERT INTO "new_Conversation" ("createdAt", "format", "id", "projectId", "title") SELECT "createdAt", "format", "id", "projectId", "title" FROM "Conversation";
DROP TABLE "Conversation";
ALTER TABLE "new_Conversation" RENAME TO "Conversation";
CREATE UNIQUE INDEX "Conversation_jobId_key" ON "Conversation"("jobId");
CREATE INDEX "Conversation_projectId_identity_idx" ON "Conversation"("projectId", "identity");
CREATE INDEX "Conversation_projectId_updatedAt_idx" ON "Conversation"("projectId", "updatedAt");
CREATE UNIQUE INDEX "Conversation_projectId_number_key" ON "Conversation"("projectId", "number");
PRAGMA foreign_keys=ON;
PRAGMA defer_foreign_keys=OFF;

-- CreateIndex
CREATE INDEX "Proposal_conversationId_idx" ON "Proposal"("conversationId");
