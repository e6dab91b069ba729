-- DropForeignKey
ALTER TABLE "Entry" DROP CONSTRAINT "Entry_conversationId_fkey";

-- DropIndex
DROP INDEX "Entry_conversationId_idx";

-- DropIndex
DROP INDEX "Conversation_projectId_format_sourceId_key";

-- AlterTable
ALTER TABLE "Project" ADD COLUMN     "lastConversationNumber" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "Entry" DROP COLUMN "conversationId";

-- AlterTable
ALTER TABLE "Conversation" DROP COLUMN "sourceId",
DROP COLUMN "turns",
ADD COLUMN     "actorId" TEXT NOT NULL,
ADD COLUMN     "actorName" TEXT NOT NULL,
ADD COLUMN     "distilledOffset" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "distilledTurns" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "distiller" TEXT NOT NULL,
ADD COLUMN     "identity" TEXT NOT NULL,
ADD COLUMN     "inputTokens" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "issue" JSONB,
ADD COLUMN     "jobId" TEXT NOT NULL,
ADD COLUMN     "number" INTEGER NOT NULL,
ADD COLUMN     "outputTokens" INTEGER NOT NULL DEFAULT 0,
ADD COLUMN     "skipped" JSONB NOT NULL,
ADD COLUMN     "turnCount" INTEGER NOT NULL,
ADD COLUMN     "updatedAt" TIMESTAMP(3) NOT NULL;

-- AlterTable
ALTER TABLE "Job" ADD COLUMN     "outcome" TEXT;

-- CreateTable
CREATE TABLE "Turn" (
    "conversationId" TEXT NOT NULL,
    "position" INTEGER NOT NULL,
    "role" TEXT NOT NULL,
    "speaker" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "isError" BOOLEAN NOT NULL,
    "hash" TEXT NOT NULL,

    CONSTRAINT "Turn_pkey" PRIMARY KEY ("conversationId","position")
);

-- CreateTable
CREATE TABLE "LanguageModel" (
    "projectId" TEXT NOT NULL,
    "provider" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealedKey" TEXT,
    "chunkTokens" INTEGER NOT NULL,
    "tokenCap" INTEGER NOT NULL,

    CONSTRAINT "LanguageModel_pkey" PRIMARY KEY ("projectId")
);

-- CreateIndex
CREATE INDEX "Proposal_conversationId_idx" ON "Proposal"("conversationId");

-- CreateIndex
CREATE UNIQUE INDEX "Conversation_jobId_key" ON "Conversation"("jobId");

-- CreateIndex
CREATE INDEX "Conversation_projectId_identity_idx" ON "Conversation"("projectId", "identity");

-- CreateIndex
CREATE INDEX "Conversation_projectId_updatedAt_idx" ON "Conversation"("projectId", "updatedAt");

-- CreateIndex
CREATE UNIQUE INDEX "Conversation_projectId_number_key" ON "Conversation"("projectId", "number");

-- AddForeignKey
ALTER TABLE "Conversation" ADD CONSTRAINT "Conversation_jobId_fkey" FOREIGN KEY ("jobId") REFERENCES "Job"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Turn" ADD CONSTRAINT "Turn_conversationId_fkey" FOREIGN KEY ("conversationId") REFERENCES "Conversation"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LanguageModel" ADD CONSTRAINT "LanguageModel_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE CASCADE ON UPDATE CASCADE;
